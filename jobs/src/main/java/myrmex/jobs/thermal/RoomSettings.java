package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import myrmex.core.TimeRange;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.jobs.forecast.ForecastStage;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.StoredTables;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.room.CoolingCurve;
import myrmex.learning.room.JobLog;
import myrmex.learning.room.JobRequest;
import myrmex.learning.room.JobSampler;
import myrmex.learning.room.RewardWeights;
import myrmex.learning.room.RoomSize;
import myrmex.learning.room.Scenario;
import myrmex.learning.room.TimedJob;
import myrmex.learning.room.UtilisationDrift;
import myrmex.learning.sleep.Assumptions;
import myrmex.learning.sleep.Period;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.Study;
import myrmex.learning.thermal.ThermalModel;
import myrmex.report.thermal.Simulation;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A room as the options describe it, before its folders are read.
 *
 * @param range of the jobs
 * @param coresGiven whether the cores of {@code asked} override those of the telemetry
 * @param assumed null for a room that is always on
 */
record RoomSettings(
    Path model,
    Path jobs,
    TimeRange range,
    @Nullable Path forecaster,
    RoomSize asked,
    boolean coresGiven,
    long largestJob,
    double load,
    int days,
    CoolingCurve cooling,
    RewardWeights reward,
    @Nullable Assumptions assumed) {
  /** The most days of an episode in a room that sleeps, by default. */
  static final int SLEEP_DAYS = 28;

  ThermalModel readModel(Workspace workspace) throws IOException {
    return FitTool.MODEL.read(model, "--model", workspace);
  }

  /**
   * Reads the jobs and the forecaster.
   *
   * @param replayed picks the jobs that arrivals are drawn from
   * @param otherInputs further folders that the result names
   */
  Simulation simulation(
      ThermalModel learned,
      Function<JobLog, List<JobRequest>> replayed,
      List<Path> otherInputs,
      Workspace workspace)
      throws IOException {
    int cores =
        coresGiven
            ? asked.coresPerServer()
            : assumed == null
                ? RoomSize.coresOf(learned)
                : coresToSleepWith(learned, jobs, workspace);
    RoomSize size = new RoomSize(asked.racks(), asked.serversPerRack(), cores);
    JobSampler sampler =
        sample(
            jobs,
            range,
            size,
            largestJob,
            assumed == null ? JobSampler.Selection.UNIFORM : JobSampler.Selection.LATEST,
            workspace);
    JobLog all = sampler.log();
    List<JobRequest> chosen = replayed.apply(all);
    Period period = assumed == null ? null : Period.of(all.onDaysOf(chosen));
    List<JobRequest> requests =
        period == null ? chosen : period.jobs().stream().map(TimedJob::request).toList();
    UtilisationDrift drift =
        forecaster == null
            ? UtilisationDrift.NONE
            : UtilisationDrift.of(
                ForecastStage.MODEL.read(forecaster, "--forecaster", workspace),
                size.coresPerServer(),
                workspace.nameOf(forecaster));

    List<Path> inputs =
        Stream.concat(
                Stream.of(model, jobs, forecaster).filter(Objects::nonNull), otherInputs.stream())
            .toList();
    return new Simulation(
        inputs.stream().map(workspace::nameOf).toList(),
        anySynthetic(inputs, workspace),
        new Scenario(
            learned,
            size,
            cooling,
            reward,
            requests,
            drift,
            load,
            period == null ? days : Math.min(days, period.days())),
        sampler.counts(),
        period);
  }

  /**
   * Where the telemetry does not say, the size of the log's own nodes. On servers of another size
   * its jobs would strand cores, and keep more servers awake than they do on the real ones.
   */
  static int coresToSleepWith(ThermalModel model, Path jobs, Workspace workspace)
      throws IOException {
    if (model.coresPerServer() > 0) {
      return model.coresPerServer();
    }
    StoredTables.requireJobRuns(workspace, jobs, "--jobs");
    return JobRuns.usualHostCores(new Dataset(workspace.conf(), jobs))
        .orElse(RoomSize.DEFAULT.coresPerServer());
  }

  static boolean anySynthetic(List<Path> inputs, Workspace workspace) throws IOException {
    boolean synthetic = false;
    for (Path input : inputs) {
      synthetic |= Summaries.saySynthetic(input, workspace.conf());
    }
    return synthetic;
  }

  static JobSampler sample(
      Path jobs,
      TimeRange range,
      RoomSize size,
      long largestJob,
      JobSampler.Selection selection,
      Workspace workspace)
      throws IOException {
    StoredTables.requireJobRuns(workspace, jobs, "--jobs");
    String log =
        workspace.nameOf(jobs)
            + (range.equals(TimeRange.ALL) ? "" : ", within --since and --until,");
    JobSampler sampler = new JobSampler(log, size, largestJob, selection);
    JobRuns.read(new Dataset(workspace.conf(), jobs, range), sampler::add);
    return sampler;
  }

  /** For the simulation of a room that sleeps. */
  Study study(Simulation simulation, double mostWaitS, Workspace workspace) throws IOException {
    return new Study(
        Site.of(
            simulation.scenario(),
            FitTool.inletEffect(model, workspace),
            Objects.requireNonNull(assumed)),
        Objects.requireNonNull(simulation.period()),
        load,
        days,
        mostWaitS);
  }
}
