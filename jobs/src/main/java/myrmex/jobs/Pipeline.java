package myrmex.jobs;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.schema.SeriesKind;
import myrmex.etl.table.Dataset;
import myrmex.gpu.Device;
import myrmex.jobs.cluster.ClusterSettings;
import myrmex.jobs.cluster.ClusterStage;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.NoCurvesException;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.forecast.ClusterSource;
import myrmex.jobs.forecast.ForecastSettings;
import myrmex.jobs.forecast.ForecastStage;
import myrmex.jobs.forecast.LoadForecastStage;
import myrmex.jobs.joblog.LogOptions;
import myrmex.jobs.replay.ReplayStage;
import myrmex.jobs.schedule.ScheduleOptions;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.jobs.usage.UsageStage;
import myrmex.report.ChainResult;
import myrmex.report.Result;
import myrmex.report.Skipped;
import myrmex.report.SummaryFile;
import org.apache.hadoop.fs.Path;

/** The stages of the main job, in order. */
final class Pipeline {
  private static final String INGEST = "ingest";
  private static final String USAGE = "usage";
  private static final String REPLAY = "replay";
  private static final String LOAD = "load";
  private static final String CLUSTER = "cluster";
  private static final String FORECAST = "forecast";
  private static final String SCHEDULE = "schedule";
  private static final String ASKED = "left out with --skip";

  private final LogOptions usage;
  private final LearningOptions learning;
  private final ClusterSettings clustering;
  private final ForecastSettings forecasting;
  private final ScheduleOptions.ForecastScheduling scheduling;
  private final long seed;
  private final TimeRange range;

  /** Checks every stage's options, so that a slip in a late one does not waste an early one. */
  Pipeline(
      LogOptions usage,
      LearningOptions learning,
      ScheduleOptions schedule,
      TimeRange range,
      Engine engine)
      throws IOException {
    this.seed = schedule.seed();
    this.range = range;
    this.usage = usage;
    this.learning = learning;
    this.clustering = learning.cluster(seed, schedule.device());
    this.forecasting = learning.forecast(seed);
    this.scheduling = schedule.forForecasts(engine, range);
  }

  /**
   * Runs the stages, and writes the report.
   *
   * @param before the stages that the command has already run
   */
  ChainResult run(
      String command, Map<String, Result> before, Stage ingest, Path trace, Workspace workspace)
      throws IOException, InterruptedException {
    Map<String, Result> stages = new LinkedHashMap<>(before);
    SummaryFile ingested = runStage(INGEST, ingest, stages, workspace);
    Path tables = workspace.folderOf(INGEST);
    if (new Dataset(workspace.conf(), tables).has(JobRuns.NAME)) {
      runStage(USAGE, new UsageStage(tables, range, usage), stages, workspace);
      runStage(
          REPLAY,
          learning.skips(LearningOptions.Skippable.REPLAY)
              ? skipped(REPLAY, ASKED)
              : ReplayStage.ofRun(tables, range, usage, seed),
          stages,
          workspace);
      runStage(LOAD, loadStage(tables), stages, workspace);
    } else if (!usage.equals(LogOptions.DEFAULT)) {
      throw new BadInputException(
          "--cores and --anonymise are for a Slurm, PBS or SWF log, and the input holds no job that ran.");
    }
    Curves curves = new Curves(tables, "", range);
    SummaryFile clustered =
        runStage(
            CLUSTER,
            learning.skips(LearningOptions.Skippable.CLUSTER)
                ? skipped(CLUSTER, ASKED)
                : NoCurvesException.skipping(new ClusterStage(curves, clustering), CLUSTER),
            stages,
            workspace);
    SummaryFile forecast =
        runStage(
            FORECAST,
            forecastStage(curves, clustered, workspace.folderOf(CLUSTER)),
            stages,
            workspace);
    Optional<Path> loads =
        Optional.of(workspace.folderOf(FORECAST))
            .filter(folder -> forecast.reasonSkipped().isEmpty());
    stages.put(
        SCHEDULE, workspace.runStage(SCHEDULE, scheduling.of(curves.ingested(), trace, loads)));
    Myrmex.reports().addTo(workspace);
    return new ChainResult(command, seed, ingested.inputs(), stages);
  }

  private static SummaryFile runStage(
      String name, Stage stage, Map<String, Result> results, Workspace workspace)
      throws IOException, InterruptedException {
    Result result = workspace.runStage(name, stage);
    results.put(name, result);
    return SummaryFile.of(result);
  }

  private Stage loadStage(Path tables) {
    if (learning.skips(LearningOptions.Skippable.FORECAST)
        || learning.skips(LearningOptions.Skippable.CLUSTER)) {
      return skipped(FORECAST, ASKED);
    }
    ForecastStage forecast =
        new ForecastStage(
            new Curves(tables, SeriesKind.CLUSTER.toString(), range),
            ForecastSettings.of(null, forecasting.training().epochs(), seed),
            new ClusterSource.Own(
                ClusterSettings.forForecast(null, 1, forecasting.holdout(), seed, Device.CPU),
                true));
    return NoCurvesException.skipping(new LoadForecastStage(forecast, usage.cores()), FORECAST);
  }

  private Stage forecastStage(Curves curves, SummaryFile clustered, Path clusters) {
    if (learning.skips(LearningOptions.Skippable.FORECAST)) {
      return skipped(FORECAST, ASKED);
    }
    return clustered
        .reasonSkipped()
        .map(reason -> skipped(FORECAST, reason))
        .orElse(
            NoCurvesException.skipping(
                new ForecastStage(curves, forecasting, new ClusterSource.Stored(clusters)),
                FORECAST));
  }

  private static Stage skipped(String stage, String reason) {
    return unused -> new Skipped(stage, reason);
  }
}
