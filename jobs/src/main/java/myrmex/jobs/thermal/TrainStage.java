package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import myrmex.core.FormatVersion;
import myrmex.core.search.Checkpoints;
import myrmex.core.search.Termination;
import myrmex.core.task.TaskGroup;
import myrmex.jobs.curves.StoredModel;
import myrmex.jobs.engine.FileTask;
import myrmex.jobs.engine.TaskAttempt;
import myrmex.jobs.stage.CheckpointFolder;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.UserFile;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.ModelFile;
import myrmex.learning.agent.SleepAllocator;
import myrmex.learning.allocator.Allocator;
import myrmex.learning.allocator.AllocatorTraining;
import myrmex.learning.allocator.TrainedPolicy;
import myrmex.learning.allocator.TrainingRound;
import myrmex.learning.allocator.TrainingSettings;
import myrmex.learning.allocator.TrainingState;
import myrmex.learning.room.JobLog;
import myrmex.learning.room.Scenario;
import myrmex.report.Result;
import myrmex.report.thermal.Simulation;
import myrmex.report.thermal.TrainResult;
import org.apache.hadoop.fs.Path;

/** Trains an allocator, and keeps the best round's network. On a cluster each round is one job. */
record TrainStage(RoomSettings room, TrainingSettings settings) implements Stage {
  static final StoredModel<TrainedPolicy> POLICY =
      new StoredModel<>(SleepAllocator.FILE, "policy.json", TrainResult.COMMAND);

  /** Release 0.1.0 kept each round as a file of this format, beside the replay buffer. */
  private static final ModelFile<TrainingRound.Outcome> ROUND_FILE =
      new ModelFile<>(
          TrainingRound.Outcome.class, FormatVersion.POLICY_CHECKPOINT, TrainResult.COMMAND);

  @Override
  public Result run(Workspace workspace) throws IOException, InterruptedException {
    Simulation simulation =
        room.simulation(room.readModel(workspace), JobLog::training, List.of(), workspace);
    Scenario scenario = simulation.scenario();
    // Named by the scenario, so that a resumed run replays nothing of another model or other jobs.
    Path buffer =
        new Path(workspace.checkpoints(), Long.toHexString(ModelFile.fingerprint(scenario)));
    AllocatorTraining training =
        new AllocatorTraining(
            scenario,
            settings,
            round ->
                workspace
                    .tasks()
                    .mapAndReduce(
                        TaskGroup.training(
                            "thermal train, round " + (round.number() + 1), settings.episodes()),
                        new RolloutTask(round, buffer),
                        new LearningStep(round, buffer)));
    double untrainedReward = training.untrainedReward();
    TrainingState trained =
        training.run(
            Termination.afterRounds(settings.rounds()), checkpoints(training, buffer, workspace));
    POLICY.write(Allocator.trainedIn(scenario, trained.best()), workspace);
    ThermalCsvs.writeLearningCurve(trained.curve(), settings, settings::epsilon, workspace);
    long rows =
        ParquetReplayBuffer.publish(
            ParquetReplayBuffer.ALWAYS_ON,
            buffer,
            settings.rounds() * settings.episodes(),
            workspace);
    return simulation.result(
        TrainResult.COMMAND,
        TrainResult.of(settings, trained.curve(), untrainedReward, rows, null));
  }

  private record RolloutTask(TrainingRound round, Path buffer) implements FileTask<Double> {
    @Override
    public Double run(int index, TaskAttempt attempt) throws IOException {
      return round.rollOut(index, ParquetReplayBuffer.alwaysOn(buffer, attempt));
    }
  }

  private record LearningStep(TrainingRound round, Path buffer)
      implements FileTask.Reduction<Double, TrainingRound.Outcome> {
    @Override
    public TrainingRound.Outcome run(List<Double> rewards, TaskAttempt attempt) throws IOException {
      return round.learn(rewards, ParquetReplayBuffer.alwaysOn(buffer, attempt));
    }
  }

  /** They report each round, also those of an earlier run. */
  private Checkpoints<TrainingState> checkpoints(
      AllocatorTraining training, Path buffer, Workspace workspace) throws IOException {
    CheckpointFolder<TrainingState> folder =
        new CheckpointFolder<>(workspace, TrainingState.FILE::read, TrainingState.FILE::write);
    return new Checkpoints<>() {
      @Override
      public Optional<TrainingState> newest() throws IOException {
        TrainingState state = withRoundFiles(training.start(folder.newest()), buffer, workspace);
        for (int round = 0; round < state.rounds(); round++) {
          report(state, round, " was finished earlier");
        }
        return Optional.of(state);
      }

      @Override
      public void save(TrainingState state) throws IOException {
        folder.save(state);
        report(state, state.rounds() - 1, "");
      }

      private void report(TrainingState state, int round, String when) {
        workspace.progress(
            "thermal train: round %d of %d%s, reward %.3f"
                .formatted(round + 1, settings.rounds(), when, state.curve().get(round).reward()));
      }
    };
  }

  /** Adds the further rounds that are stored as {@link #ROUND_FILE}s. */
  private static TrainingState withRoundFiles(TrainingState start, Path buffer, Workspace workspace)
      throws IOException {
    TrainingState state = start;
    while (true) {
      Path file = new Path(buffer, "round-" + state.rounds());
      if (!workspace.fileSystem().exists(file)) {
        return state;
      }
      state = state.after(UserFile.read(file, "--resume", workspace.conf(), ROUND_FILE::read));
    }
  }
}
