package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import myrmex.core.search.Checkpoints;
import myrmex.core.search.Termination;
import myrmex.core.task.TaskGroup;
import myrmex.jobs.engine.FileTask;
import myrmex.jobs.engine.TaskAttempt;
import myrmex.jobs.stage.CheckpointFolder;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.ModelFile;
import myrmex.learning.agent.AgentRound;
import myrmex.learning.agent.AgentTraining;
import myrmex.learning.agent.SleepAllocator;
import myrmex.learning.agent.SleepPolicy;
import myrmex.learning.allocator.TrainingSettings;
import myrmex.learning.room.JobLog;
import myrmex.learning.sleep.Study;
import myrmex.report.Result;
import myrmex.report.thermal.Simulation;
import myrmex.report.thermal.SleepTraining;
import myrmex.report.thermal.TrainResult;
import org.apache.hadoop.fs.Path;

/**
 * Tunes the rules of a sleeping room and trains its agent. On a cluster each round is one job,
 * whose map tasks plan or run the episodes.
 */
record SleepTrainStage(
    RoomSettings room, TrainingSettings settings, double mostWaitS, boolean plans)
    implements Stage {
  @Override
  public Result run(Workspace workspace) throws IOException, InterruptedException {
    Simulation simulation =
        room.simulation(room.readModel(workspace), JobLog::training, List.of(), workspace);
    Study study = room.study(simulation, mostWaitS, workspace);
    // Named by the study, so that a resumed run replays nothing of another model or other jobs.
    Path buffer = new Path(workspace.checkpoints(), Long.toHexString(ModelFile.fingerprint(study)));
    AgentTraining training =
        new AgentTraining(
            study,
            settings,
            plans,
            workspace.tasks(),
            round ->
                workspace
                    .tasks()
                    .mapAndReduce(
                        TaskGroup.training(
                            "thermal train, round " + (round.number() + 1), settings.episodes()),
                        new EpisodeTask(round, buffer),
                        new LearningStep(round, buffer)));
    AgentTraining.State trained =
        training.run(Termination.afterRounds(settings.rounds()), checkpoints(workspace));
    SleepPolicy policy = training.finish(trained);
    TrainStage.POLICY.write(
        SleepAllocator.trainedIn(simulation.scenario(), study, trained.rules(), policy), workspace);
    ThermalCsvs.writeLearningCurve(trained.curve(), settings, round -> 0, workspace);
    long rows =
        ParquetReplayBuffer.publish(
            ParquetReplayBuffer.SLEEPING,
            buffer,
            settings.rounds() * settings.episodes(),
            workspace);
    return simulation.result(
        TrainResult.COMMAND,
        TrainResult.of(
            settings,
            trained.curve(),
            training.untrainedReward(trained.rules()),
            rows,
            SleepTraining.of(study, trained, policy, plans)));
  }

  private record EpisodeTask(AgentRound round, Path buffer)
      implements FileTask<AgentRound.Episode> {
    @Override
    public AgentRound.Episode run(int index, TaskAttempt attempt) throws IOException {
      return round.run(index, ParquetReplayBuffer.sleeping(buffer, attempt));
    }
  }

  private record LearningStep(AgentRound round, Path buffer)
      implements FileTask.Reduction<AgentRound.Episode, AgentRound.Result> {
    @Override
    public AgentRound.Result run(List<AgentRound.Episode> episodes, TaskAttempt attempt)
        throws IOException {
      return round.learn(episodes, ParquetReplayBuffer.sleeping(buffer, attempt));
    }
  }

  /** They report each round. */
  private Checkpoints<AgentTraining.State> checkpoints(Workspace workspace) throws IOException {
    return new CheckpointFolder<>(
        workspace,
        AgentTraining.State.FILE::read,
        (state, out) -> {
          AgentTraining.State.FILE.write(state, out);
          workspace.progress(
              "thermal train: round %d of %d, reward %.3f"
                  .formatted(
                      state.rounds(),
                      settings.rounds(),
                      state.curve().get(state.rounds() - 1).reward()));
        });
  }
}
