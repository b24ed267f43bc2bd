package myrmex.jobs.forecast;

import java.io.IOException;
import myrmex.etl.schema.CurveTable;
import myrmex.jobs.cluster.ClusterStage;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.StoredModel;
import myrmex.jobs.curves.TallyJob;
import myrmex.jobs.curves.TooShort;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.evaluation.Scores;
import myrmex.learning.forecast.features.Inputs;
import myrmex.learning.forecast.training.ForecasterTraining;
import myrmex.report.forecast.ForecastResult;
import org.apache.hadoop.fs.Path;

/**
 * Trains a network for each cluster, and scores it beside simpler methods on the end of each curve.
 */
public record ForecastStage(Curves curves, ForecastSettings settings, ClusterSource source)
    implements Stage {
  public static final StoredModel<Forecaster> MODEL =
      new StoredModel<>(Forecaster.FILE, "models/forecaster.json", ForecastResult.COMMAND);

  /** A round keeps every core busy, but a killed run loses little with it. */
  private static final int NETWORKS_PER_CORE = 4;

  /** Each task holds the training sets of its whole round. */
  private static final int MOST_NETWORKS_PER_ROUND = 16;

  /** Gives the folder of a cluster stage, which it may have to run first. */
  @FunctionalInterface
  public interface ClusterSource {
    Path folder(Workspace workspace) throws IOException, InterruptedException;
  }

  @Override
  public ForecastResult run(Workspace workspace) throws IOException, InterruptedException {
    CurveTable all = curves.open(workspace);
    Inputs inputs = settings.inputs(all);
    Path clustered = source.folder(workspace);
    CurveSplitter splitter =
        new CurveSplitter(
            inputs, settings.holdout(), ClusterStage.read(clustered, "--clusters", workspace));
    CurveTable table = Curves.withMetrics(all, splitter.metrics(), workspace.nameOf(clustered));
    long seed = settings.training().seed();
    TrainingTables sets =
        TrainingTables.draw(workspace, table, curves.kind(), splitter, clustered, seed);
    if (!sets.has(ForecasterTraining.SHARED)) {
      throw curves.tooShort(CurveSplitter.FEWEST_POINTS, inputs.metric(), settings.holdout());
    }
    ForecasterTraining.Models models = train(splitter, sets, workspace);
    MODEL.write(models.forecaster(), workspace);

    workspace.progress("forecast: scoring the test part");
    Scores scores = new Scores(settings.design());
    ScorePass pass = new ScorePass(models.forecaster(), models.baselines(), settings.outlook());
    TallyJob.run(workspace, "forecast, test", table, curves.kind(), pass, scores::take);
    TallyJob.keepTables(workspace);
    ForecastFiles.writeErrors(scores, workspace);
    ForecastFiles.writeLearningCurves(models, workspace);
    return ForecastResult.of(
        curves.inputs(workspace, clustered),
        curves.isSynthetic(workspace),
        models,
        scores,
        TooShort.summarize(workspace),
        seed,
        settings.describe(inputs, curves));
  }

  private ForecasterTraining.Models train(
      CurveSplitter splitter, TrainingTables sets, Workspace workspace)
      throws IOException, InterruptedException {
    Engine engine = workspace.engine();
    ForecasterTraining training =
        new ForecasterTraining(
            splitter,
            settings.training(),
            sets,
            workspace.tasks(),
            engine.isEmbedded()
                ? Math.min(MOST_NETWORKS_PER_ROUND, NETWORKS_PER_CORE * engine.embeddedSlots())
                : MOST_NETWORKS_PER_ROUND,
            line -> workspace.progress("forecast: " + line));
    return training.train(TrainingCheckpoints.open(workspace, training.fingerprint()));
  }
}
