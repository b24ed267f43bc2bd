package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import myrmex.core.Curve;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.table.Dataset;
import myrmex.jobs.curves.SampleJob;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.forecast.training.ForecasterTraining;
import myrmex.learning.forecast.training.TrainingSets;
import org.apache.hadoop.fs.Path;

/** The training sets, as the tables in {@code training/}. */
record TrainingTables(Dataset tables) implements TrainingSets {
  static final String FOLDER = "training";

  /** The most values of the shared set, with its times. */
  private static final long SHARED_VALUES = 16_000_000;

  /** The clusters' sets together are at most so many times as large. */
  private static final double CLUSTER_SETS = 1.5;

  /** Each curve takes far more memory than a point. */
  private static final int POINTS_PER_CURVE = 100;

  /** Draws them from a table. */
  static TrainingTables draw(
      TrainingCandidates candidates, CurveTable table, String kind, long seed, Workspace workspace)
      throws IOException, InterruptedException {
    List<String> metrics = TrainingSets.metricsOf(candidates.splitter().inputs());
    int clusters = candidates.splitter().clusters().size();
    long points = SHARED_VALUES / (metrics.size() + 1);
    Map<String, SampleJob.Quota> quotas =
        new TreeMap<>(Map.of(ForecasterTraining.SHARED, quotaOf(points)));
    for (int cluster = 0; cluster < clusters; cluster++) {
      quotas.put(
          ForecasterTraining.setOf(cluster),
          quotaOf((long) (Math.min(1, CLUSTER_SETS / clusters) * points)));
    }
    SampleJob job = new SampleJob("forecast, training sets", candidates, quotas, metrics, seed);
    return new TrainingTables(
        job.run(table, kind, new Path(workspace.folder(), FOLDER), workspace));
  }

  private static SampleJob.Quota quotaOf(long points) {
    return new SampleJob.Quota(1 + points / POINTS_PER_CURVE, points);
  }

  @Override
  public boolean has(String name) throws IOException {
    return tables.has(name);
  }

  @Override
  public List<Curve> load(String name) throws IOException {
    return CurveTable.in(tables, name).orElseThrow().load();
  }
}
