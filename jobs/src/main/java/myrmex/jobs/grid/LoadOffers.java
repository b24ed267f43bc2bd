package myrmex.jobs.grid;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.core.TimeRange;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.table.Dataset;
import myrmex.grid.resources.Step;
import myrmex.grid.resources.TracedChanges;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.SampleJob;
import myrmex.jobs.curves.SampleMapper;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.jspecify.annotations.Nullable;

/** Offers each curve with two points or more to the sample that resources follow. */
final class LoadOffers extends SampleMapper {
  private static final String SAMPLE = "loads";
  private static final SampleJob.Quota QUOTA = new SampleJob.Quota(1000, 1_000_000);
  private static final int FEWEST_POINTS = 2;

  /**
   * None if no curve is long enough. A machine is busy at 100 of a percentage, and otherwise at the
   * largest value in the sample.
   */
  static List<List<Step>> tracksOf(
      Path ingested, @Nullable String typed, double lowestShare, Workspace workspace)
      throws IOException, InterruptedException {
    CurveTable table = new Curves(ingested, "", TimeRange.ALL).open(workspace);
    List<String> metric = List.of(Curves.metric(table, typed));
    Dataset drawn =
        new SampleJob(
                workspace, "grid: sample of loads", table.select(metric), "", LoadOffers.class)
            .run(Map.of(SAMPLE, QUOTA), metric, 0, new Path(workspace.scratch(), SAMPLE));
    Optional<CurveTable> sample = CurveTable.in(drawn, SAMPLE);
    List<Curve> curves = sample.isEmpty() ? List.of() : sample.get().load();
    workspace.fileSystem().delete(drawn.root(), true);
    double full =
        metric.get(0).endsWith("_pct")
            ? 100
            : curves.stream()
                .flatMapToDouble(curve -> Arrays.stream(curve.values()[0]))
                .reduce(Double.MIN_NORMAL, Math::max);
    return curves.stream()
        .map(curve -> TracedChanges.leftFreeBy(curve, full, lowestShare))
        .toList();
  }

  static BadInputException tooShort(Path ingested, Workspace workspace) {
    return new BadInputException(
        "no series of %s has two points of the metric. Choose another --metric, or ingest more of the log."
            .formatted(workspace.nameOf(ingested)));
  }

  @Override
  protected void map(NullWritable unused, Curve whole, Context context) {
    Curve curve = whole.select(0);
    if (curve.size() >= FEWEST_POINTS) {
      offer(SAMPLE, curve);
    }
  }
}
