package myrmex.jobs.curves;

import java.io.IOException;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import myrmex.core.Curve;
import myrmex.etl.table.RecordTable;
import myrmex.jobs.stage.Workspace;
import myrmex.report.cluster.ShortCurves;

/** A row of {@code too_short}: a curve that a stage left out, and its usable points. */
public record TooShort(String series, String kind, int points) {
  public static final RecordTable<TooShort> TABLE = new RecordTable<>("too_short", TooShort.class);
  private static final int NAMED = 5;

  public static TooShort of(Curve curve, int points) {
    return new TooShort(curve.name(), curve.kind(), points);
  }

  /** Counts the rows of the stage's table, and names the first few. */
  public static ShortCurves summarize(Workspace workspace) throws IOException {
    NavigableSet<String> first = new TreeSet<>();
    TABLE.scan(
        workspace.tables(),
        curve -> {
          first.add(curve.series());
          if (first.size() > NAMED) {
            first.pollLast();
          }
        });
    return new ShortCurves(workspace.tables().rows(TABLE.name()), List.copyOf(first));
  }
}
