package myrmex.jobs.grid;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.core.TimeRange;
import myrmex.etl.schema.CurveTable;
import myrmex.grid.resources.Step;
import myrmex.grid.resources.TracedChanges;
import myrmex.jobs.curves.CurvePart;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.SampleJob;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Samples the curves that resources follow, among those with two points or more. */
record LoadSample() implements SampleJob.Candidates {

  private static final SampleJob.Quota QUOTA = new SampleJob.Quota(1000, 1_000_000);
  private static final int FEWEST_POINTS = 2;

  /** None if no curve is long enough. */
  static List<List<Step>> tracksOf(
      Path ingested,
      @Nullable String typed,
      TimeRange range,
      double lowestShare,
      Workspace workspace)
      throws IOException, InterruptedException {
    CurveTable table = new Curves(ingested, "", range).open(workspace);
    List<String> metric = List.of(Curves.metric(table, typed));
    List<Curve> curves =
        new SampleJob(
                "grid: sample of loads", new LoadSample(), Map.of(SampleJob.ONLY, QUOTA), metric, 0)
            .draw(table.select(metric), "", workspace);
    return TracedChanges.loadTracks(curves, metric.get(0).endsWith("_pct"), lowestShare);
  }

  static BadInputException tooShort(Path ingested, TimeRange range, Workspace workspace) {
    return new BadInputException(
        "no series of %s has two points of the metric. Choose another --metric, or %s."
            .formatted(
                workspace.nameOf(ingested),
                range.equals(TimeRange.ALL)
                    ? "ingest more of the log"
                    : "widen --since and --until"));
  }

  @Override
  public void select(CurvePart curves, BiConsumer<String, Curve> offer)
      throws IOException, InterruptedException {
    for (Curve whole; (whole = curves.next()) != null; ) {
      Curve curve = whole.select(0);
      if (curve.size() >= FEWEST_POINTS) {
        offer.accept(SampleJob.ONLY, curve);
      }
    }
  }
}
