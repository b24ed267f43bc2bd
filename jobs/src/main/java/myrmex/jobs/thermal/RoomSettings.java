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
import myrmex.learning.room.UtilisationDrift;
import myrmex.learning.thermal.ThermalModel;
import myrmex.report.thermal.Simulation;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A room as the options describe it, before its folders are read.
 *
 * @param range of the jobs
 * @param coresGiven whether the cores of {@code asked} override those of the telemetry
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
    RewardWeights reward) {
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
    RoomSize size =
        coresGiven || learned.coresPerServer() == 0
            ? asked
            : new RoomSize(asked.racks(), asked.serversPerRack(), learned.coresPerServer());
    StoredTables.requireJobRuns(workspace, jobs, "--jobs");
    String log =
        workspace.nameOf(jobs)
            + (range.equals(TimeRange.ALL) ? "" : ", within --since and --until,");
    JobSampler sampler = new JobSampler(log, size, largestJob);
    JobRuns.read(new Dataset(workspace.conf(), jobs, range), sampler::add);
    List<JobRequest> requests = replayed.apply(sampler.log());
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
    boolean synthetic = false;
    for (Path input : inputs) {
      synthetic |= Summaries.saySynthetic(input, workspace.conf());
    }
    return new Simulation(
        inputs.stream().map(workspace::nameOf).toList(),
        synthetic,
        new Scenario(learned, size, cooling, reward, requests, drift, load, days),
        sampler.counts());
  }
}
