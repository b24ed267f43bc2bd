package myrmex.jobs.curves;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.etl.table.RecordTable;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;

/** A curve that a stage left out, and how many points it had to work with. */
public record TooShort(String series, String kind, int points) {
  public static final RecordTable<TooShort> TABLE = new RecordTable<>("too_short", TooShort.class);
  private static final int NAMED = 5;

  private record Report(long count, List<String> first) {}

  public static TooShort of(Curve curve, int points) {
    return new TooShort(curve.name(), curve.kind(), points);
  }

  /** Counts the rows of the stage's table, and names the first few. */
  public static void report(Workspace workspace, Summary summary) throws IOException {
    NavigableSet<String> first = new TreeSet<>();
    TABLE.scan(
        workspace.tables(),
        curve -> {
          first.add(curve.series());
          if (first.size() > NAMED) {
            first.pollLast();
          }
        });
    long count = workspace.tables().rows(TABLE.name());
    summary.put(TABLE.name(), new Report(count, List.copyOf(first)));
    if (count > 0) {
      String names = first.stream().map(BadInputException::quote).collect(Collectors.joining(", "));
      summary.show(
          "too short",
          String.format(
              Locale.ROOT,
              "%,d: %s%s",
              count,
              names,
              count > first.size() ? ", and the others in too_short/" : ""));
    }
  }
}
