package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.table.Dataset;
import myrmex.jobs.cluster.Assignment;
import myrmex.jobs.cluster.ClusterStage;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.SampleJob;
import myrmex.jobs.curves.StoredModel;
import myrmex.jobs.curves.TallyJob;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StoredTables;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.forecast.Encoding;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.Inputs;
import myrmex.learning.forecast.Lstm;
import myrmex.learning.forecast.Setup;
import myrmex.learning.forecast.Training;
import org.apache.hadoop.fs.Path;

/**
 * Trains a network for each cluster, and scores it beside simpler methods on the end of each curve.
 */
public record ForecastStage(Curves curves, ForecastSettings settings, ClusterSource source)
    implements Stage {
  static final StoredModel<Forecaster> MODEL =
      new StoredModel<>(Forecaster.FILE, "models/forecaster.json", "forecast");
  private static final SampleJob.Quota SHARED_SET = new SampleJob.Quota(300_000, 300_000);
  private static final SampleJob.Quota CLUSTER_SET = new SampleJob.Quota(100_000, 100_000);

  /** Gives the folder of a cluster stage, which it may have to run first. */
  @FunctionalInterface
  public interface ClusterSource {
    Path folder(Workspace workspace) throws IOException, InterruptedException;
  }

  /** The forecaster in a folder that the user gave after this option. */
  public static Forecaster read(Path folder, String option, Workspace workspace)
      throws IOException {
    return MODEL.read(folder, option, workspace);
  }

  @Override
  public Summary run(Workspace workspace) throws IOException, InterruptedException {
    CurveTable all = curves.open(workspace);
    Inputs inputs = settings.inputs(all);
    Path clustered = source.folder(workspace);
    Setup setup =
        new Setup(
            inputs, settings.holdout(), ClusterStage.read(clustered, "--clusters", workspace));
    CurveTable table = Curves.withMetrics(all, setup.metrics(), workspace.nameOf(clustered));
    Dataset sets = writeTrainingSets(workspace, table, setup, clustered);
    Encoding encoding =
        Encoding.of(
            inputs,
            CurveTable.in(sets, TrainingOffers.SHARED)
                .orElseThrow(
                    () -> curves.tooShort(Setup.FEWEST_POINTS, inputs.metric(), settings.holdout()))
                .load());

    TrainingJobs jobs =
        new TrainingJobs(workspace, sets, encoding, setup.clusters(), settings.training());
    Trained shared = jobs.shared();
    Map<Integer, Training.Result> own =
        jobs.perCluster(setup.clusters().size(), shared.result().network());
    List<Lstm> networks =
        IntStream.range(0, setup.clusters().size())
            .mapToObj(cluster -> own.getOrDefault(cluster, shared.result()).network())
            .toList();
    Forecaster model =
        new Forecaster(
            encoding,
            setup.holdout(),
            setup.clusters(),
            shared.result().network(),
            networks,
            Objects.requireNonNull(shared.calibration()));
    MODEL.write(model, workspace);

    ForecastReport report =
        new ForecastReport(
            workspace, test(workspace, table, model, jobs.baselines()), shared.result(), own);
    report.writeFiles();
    return report
        .addTo(curves.summary("forecast", workspace, List.of(clustered)), inputs.metric())
        .put("step_s", table.stepSeconds())
        .put(
            "tables",
            new TreeMap<>(
                Map.of(
                    Outlook.OF_FORECAST.name(),
                    workspace.tables().rows(Outlook.OF_FORECAST.name()),
                    TestMapper.PREDICTIONS.name(),
                    report.scores().overall().points())))
        .put("seed", settings.training().seed())
        .put("settings", settings.describe(inputs));
  }

  private Dataset writeTrainingSets(
      Workspace workspace, CurveTable table, Setup setup, Path clustered)
      throws IOException, InterruptedException {
    String name = workspace.nameOf(clustered);
    if (!new Dataset(workspace.conf(), clustered).has(Assignment.TABLE.name())) {
      throw new BadInputException(
          name
              + " has no assignments, which tell what the clusters saw. Copy the whole folder, or run cluster again.");
    }
    StoredTables.requireWhole(workspace, clustered, Assignment.TABLE.name(), name);
    Map<String, SampleJob.Quota> quotas = new TreeMap<>(Map.of(TrainingOffers.SHARED, SHARED_SET));
    IntStream.range(0, setup.clusters().size())
        .forEach(cluster -> quotas.put(TrainingOffers.setOf(cluster), CLUSTER_SET));
    return new SampleJob(
            workspace, "forecast, training sets", table, curves.kind(), TrainingOffers.class)
        .with(TrainingOffers.ORDER, new TrainingOffers.Order(setup, Paths.textOf(clustered), name))
        .run(
            quotas,
            setup.inputs().metrics(),
            settings.training().seed(),
            new Path(workspace.folder(), "training"));
  }

  private Scores test(Workspace workspace, CurveTable table, Forecaster model, Path baselines)
      throws IOException, InterruptedException {
    workspace.progress("forecast: scoring the test part");
    Scores scores = new Scores(settings.design());
    TallyJob job =
        new TallyJob(workspace, "forecast, test", table, curves.kind(), TestMapper.class)
            .with(
                TestMapper.ORDER,
                new TestMapper.Order(model, Paths.textOf(baselines), settings.outlook()));
    job.run(scores::take);
    job.keepTables();
    return scores;
  }
}
