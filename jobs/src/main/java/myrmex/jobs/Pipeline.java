package myrmex.jobs;

import java.io.IOException;
import java.util.Optional;
import myrmex.jobs.cluster.ClusterSettings;
import myrmex.jobs.cluster.ClusterStage;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.NoCurvesException;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.forecast.ForecastSettings;
import myrmex.jobs.forecast.ForecastStage;
import myrmex.jobs.report.Report;
import myrmex.jobs.schedule.ScheduleOptions;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/** The stages of the main job, in order. */
final class Pipeline {
  private static final String INGEST = "ingest";
  private static final String CLUSTER = "cluster";
  private static final String FORECAST = "forecast";
  private static final String SCHEDULE = "schedule";
  private static final String ASKED = "left out with --skip";

  private final LearningOptions learning;
  private final ClusterSettings clustering;
  private final ForecastSettings forecasting;
  private final ScheduleOptions.ForecastScheduling scheduling;
  private final long seed;

  /** Checks every stage's options, so that a slip in a late one does not waste an early one. */
  Pipeline(LearningOptions learning, ScheduleOptions schedule, Engine engine) throws IOException {
    this.seed = schedule.seed();
    this.learning = learning;
    this.clustering = learning.cluster(seed, schedule.device());
    this.forecasting = learning.forecast(seed);
    this.scheduling = schedule.forForecasts(engine);
  }

  /** Runs the stages, and adds each one's summary to {@code summary}. */
  Summary run(Workspace workspace, Stage ingest, Path trace, Summary summary)
      throws IOException, InterruptedException {
    Summary ingested = workspace.runStage(INGEST, ingest);
    Curves curves = new Curves(workspace.folderOf(INGEST), "");
    Summary clustered =
        workspace.runStage(
            CLUSTER,
            learning.skips(LearningOptions.Skippable.CLUSTER)
                ? skipped(CLUSTER, ASKED)
                : NoCurvesException.skipping(new ClusterStage(curves, clustering), CLUSTER));
    Summary forecast =
        workspace.runStage(FORECAST, forecastStage(curves, clustered, workspace.folderOf(CLUSTER)));
    Optional<Path> loads =
        Optional.of(workspace.folderOf(FORECAST))
            .filter(folder -> forecast.reasonSkipped().isEmpty());
    Summary scheduled =
        workspace.runStage(SCHEDULE, scheduling.of(curves.ingested(), trace, loads));
    summary
        .put("seed", seed)
        .copy("inputs", ingested)
        .addStage(INGEST, ingested)
        .addStage(CLUSTER, clustered)
        .addStage(FORECAST, forecast)
        .addStage(SCHEDULE, scheduled);
    return Report.addTo(summary, workspace);
  }

  private Stage forecastStage(Curves curves, Summary clustered, Path clusters) {
    if (learning.skips(LearningOptions.Skippable.FORECAST)) {
      return skipped(FORECAST, ASKED);
    }
    return clustered
        .reasonSkipped()
        .map(reason -> skipped(FORECAST, reason))
        .orElse(
            NoCurvesException.skipping(
                new ForecastStage(curves, forecasting, unused -> clusters), FORECAST));
  }

  private static Stage skipped(String stage, String reason) {
    return unused -> Summary.skipped(stage, reason);
  }
}
