package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import myrmex.core.BadInputException;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.allocator.Allocator;
import myrmex.learning.allocator.PolicyComparison;
import myrmex.learning.room.JobLog;
import myrmex.learning.room.JobRequest;
import myrmex.learning.thermal.ThermalModel;
import myrmex.report.thermal.EvaluateResult;
import myrmex.report.thermal.Simulation;
import myrmex.report.thermal.TrainResult;
import org.apache.hadoop.fs.Path;

/** Runs a trained policy and the rules on the same arrivals, from days that training never saw. */
record EvaluateStage(RoomSettings room, Path policy, int seeds, long firstSeed) implements Stage {
  @Override
  public EvaluateResult run(Workspace workspace) throws IOException, InterruptedException {
    ThermalModel model = room.readModel(workspace);
    Allocator allocator = TrainStage.POLICY.read(policy, "--policy", workspace);
    if (!allocator.belongsTo(model)) {
      throw new BadInputException(
          "the policy in %s does not match the model in %s: it was trained with another. Give that --model, or run thermal train with this one."
              .formatted(workspace.nameOf(policy), workspace.nameOf(room.model())));
    }
    Simulation simulation =
        room.simulation(
            model, log -> unseenJobs(log, allocator, workspace), List.of(policy), workspace);
    workspace.progress("thermal evaluate: simulating");
    PolicyComparison comparison =
        PolicyComparison.run(
            simulation.scenario(), allocator.network(), firstSeed, seeds, workspace.tasks());
    ThermalCsvs.writeComparison(comparison, workspace);
    boolean trainedAlike =
        allocator.reward().equals(room.reward())
            && allocator.cooling().equals(room.cooling())
            && trainedWithForecaster(workspace) == (room.forecaster() != null);
    return EvaluateResult.of(simulation, comparison, trainedAlike);
  }

  private List<JobRequest> unseenJobs(JobLog log, Allocator allocator, Workspace workspace) {
    List<JobRequest> unseen = allocator.unseen(log.test());
    if (unseen.isEmpty()) {
      throw new BadInputException(
          "the policy in %s was trained on the last days of %s. Give the --jobs, --largest-job and --until of its training, or a later log."
              .formatted(workspace.nameOf(policy), workspace.nameOf(room.jobs())));
    }
    return unseen;
  }

  /** A policy that was copied without its summary counts as trained without one. */
  private boolean trainedWithForecaster(Workspace workspace) throws IOException {
    return Summaries.in(policy, workspace.conf())
        .filter(summary -> summary.command().equals(TrainResult.COMMAND))
        .map(summary -> summary.as(TrainResult.class).utilisation())
        .equals(Optional.of(Simulation.Utilisation.BY_THE_FORECASTER));
  }
}
