package myrmex.learning.allocator;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import myrmex.core.search.IterativeSearch;
import myrmex.learning.ModelFile;
import myrmex.learning.room.Scenario;

/** Trains a {@link QNetwork} in a scenario, round by round. */
public record AllocatorTraining(Scenario scenario, TrainingSettings settings, RoundRunner runner)
    implements IterativeSearch<TrainingState> {
  /** Runs each rollout of a round, and then its learning step. */
  @FunctionalInterface
  public interface RoundRunner {
    TrainingRound.Outcome run(TrainingRound round) throws IOException, InterruptedException;
  }

  /** The validation reward before the first round, which is that of the greedy rule. */
  public double untrainedReward() {
    return TrainingRound.validate(scenario, settings, QNetwork.untrained(settings.seed()));
  }

  /** Starts afresh if the model or the jobs have changed since the checkpoint. */
  @Override
  public TrainingState start(Optional<TrainingState> checkpoint) throws IOException {
    long fingerprint = ModelFile.fingerprint(scenario);
    QNetwork untrained = QNetwork.untrained(settings.seed());
    return checkpoint
        .filter(state -> state.scenario() == fingerprint)
        .orElse(new TrainingState(fingerprint, List.of(), untrained, untrained));
  }

  @Override
  public boolean isFinished(TrainingState state) {
    return false;
  }

  @Override
  public TrainingState round(TrainingState state, long nanos)
      throws IOException, InterruptedException {
    return state.after(
        runner.run(new TrainingRound(scenario, settings, state.rounds(), state.latest())));
  }
}
