package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.table.Dataset;
import myrmex.jobs.cluster.Assignment;
import myrmex.jobs.curves.SampleJob;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.stage.StoredTables;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.training.ForecasterTraining;
import org.apache.hadoop.fs.Path;

/** The training sets, as the tables in {@code training/}. */
record TrainingTables(Dataset tables) implements ForecasterTraining.TrainingSets {
  private static final SampleJob.Quota SHARED_SET = new SampleJob.Quota(300_000, 300_000);
  private static final SampleJob.Quota CLUSTER_SET = new SampleJob.Quota(100_000, 100_000);

  /** Draws them from a table, for the clusters that were made in the folder {@code clustered}. */
  static TrainingTables draw(
      Workspace workspace,
      CurveTable table,
      String kind,
      CurveSplitter splitter,
      Path clustered,
      long seed)
      throws IOException, InterruptedException {
    String name = workspace.nameOf(clustered);
    if (!new Dataset(workspace.conf(), clustered).has(Assignment.TABLE.name())) {
      throw new BadInputException(
          name
              + " has no assignments, which tell what the clusters saw. Copy the whole folder, or run cluster again.");
    }
    StoredTables.requireWhole(workspace, clustered, Assignment.TABLE.name(), name);
    Map<String, SampleJob.Quota> quotas =
        new TreeMap<>(Map.of(ForecasterTraining.SHARED, SHARED_SET));
    for (int cluster = 0; cluster < splitter.clusters().size(); cluster++) {
      quotas.put(ForecasterTraining.setOf(cluster), CLUSTER_SET);
    }
    TrainingCandidates candidates = new TrainingCandidates(splitter, Paths.textOf(clustered), name);
    SampleJob job =
        new SampleJob(
            "forecast, training sets", candidates, quotas, splitter.inputs().metrics(), seed);
    return new TrainingTables(
        job.run(table, kind, new Path(workspace.folder(), "training"), workspace));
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
