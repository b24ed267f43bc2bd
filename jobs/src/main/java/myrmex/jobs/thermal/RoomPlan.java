package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import myrmex.jobs.forecast.ForecastStage;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.room.Cooling;
import myrmex.learning.room.Drift;
import myrmex.learning.room.Request;
import myrmex.learning.room.Reward;
import myrmex.learning.room.RoomSize;
import myrmex.learning.room.Scenario;
import myrmex.learning.thermal.ThermalModel;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A room as the options describe it, before its folders are read. */
record RoomPlan(
    Path model,
    Path jobs,
    @Nullable Path forecaster,
    RoomSize asked,
    boolean coresGiven,
    long largestJob,
    double load,
    int days,
    Cooling cooling,
    Reward reward) {
  ThermalModel readModel(Workspace workspace) throws IOException {
    return FitStage.MODEL.read(model, "--model", workspace);
  }

  private RoomSize sizeOf(ThermalModel learned) {
    return coresGiven || learned.coresPerServer() == 0
        ? asked
        : new RoomSize(asked.racks(), asked.serversPerRack(), learned.coresPerServer());
  }

  LoggedJobs readJobs(ThermalModel learned, Workspace workspace) throws IOException {
    return new LoggedJobs(workspace, jobs, sizeOf(learned), largestJob);
  }

  Scenario scenario(ThermalModel learned, List<Request> requests, Workspace workspace)
      throws IOException {
    RoomSize size = sizeOf(learned);
    Drift drift =
        forecaster == null
            ? Drift.NONE
            : Drift.of(
                ForecastStage.read(forecaster, "--forecaster", workspace),
                size.coresPerServer(),
                workspace.nameOf(forecaster));
    return new Scenario(learned, size, cooling, reward, requests, drift, load, days);
  }

  /** Starts a summary with what was simulated. */
  Summary summary(String command, RoomSize size, List<Path> otherInputs, Workspace workspace)
      throws IOException {
    List<Path> inputs =
        Stream.concat(
                Stream.of(model, jobs, forecaster).filter(Objects::nonNull), otherInputs.stream())
            .toList();
    boolean synthetic = false;
    for (Path input : inputs) {
      synthetic |= Summary.saysSynthetic(input, workspace.conf());
    }
    return new Summary(command)
        .put("inputs", inputs.stream().map(workspace::nameOf).toList())
        .synthetic(synthetic)
        .put("simulated", true)
        .put("room", size)
        .put("load", load)
        .put("days", days)
        .show(
            "simulated room",
            "%,d x %,d servers of %,d cores, at load %s, for %d %s"
                .formatted(
                    size.racks(),
                    size.serversPerRack(),
                    size.coresPerServer(),
                    Summary.figure(load),
                    days,
                    days == 1 ? "day" : "days"))
        .remark("utilisation", forecaster == null ? "as logged" : "by the forecaster")
        .put("reward_weights", reward)
        .put("cooling", cooling.points());
  }
}
