package myrmex.learning.agent;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import myrmex.core.FormatVersion;
import myrmex.core.search.IterativeSearch;
import myrmex.core.search.SearchState;
import myrmex.core.task.TaskRunner;
import myrmex.learning.ModelFile;
import myrmex.learning.allocator.TrainingSettings;
import myrmex.learning.allocator.TrainingState;
import myrmex.learning.sleep.Study;
import myrmex.learning.sleep.TunedRules;

/**
 * Tunes the rules, and then trains the agent round by round.
 *
 * @param plans whether the first round learns from the colony's plans
 */
public record AgentTraining(
    Study study, TrainingSettings settings, boolean plans, TaskRunner tasks, RoundRunner runner)
    implements IterativeSearch<AgentTraining.State> {
  /** The price of waiting during the rounds. The networks learn every price at once. */
  private static final double WAIT_W = 4000;

  /** Runs each episode of a round, and then its learning step. */
  @FunctionalInterface
  public interface RoundRunner {
    AgentRound.Result run(AgentRound round) throws IOException, InterruptedException;
  }

  /**
   * A training run between two rounds.
   *
   * @param study its fingerprint
   * @param best the policy of the round with the highest validation reward
   */
  public record State(
      long study,
      TunedRules rules,
      List<TrainingState.Point> curve,
      SleepPolicy latest,
      SleepPolicy best)
      implements SearchState {
    /** How a checkpoint is stored. */
    public static final ModelFile<State> FILE =
        new ModelFile<>(State.class, FormatVersion.POLICY_CHECKPOINT, "thermal train");

    @Override
    public int rounds() {
      return curve.size();
    }
  }

  /** Starts afresh if the model or the jobs have changed since the checkpoint. */
  @Override
  public State start(Optional<State> checkpoint) throws IOException, InterruptedException {
    long fingerprint = ModelFile.fingerprint(study);
    if (checkpoint.isPresent() && checkpoint.get().study() == fingerprint) {
      return checkpoint.get();
    }
    TunedRules rules = TunedRules.tune(study.forTuning(), settings.seedOf(-1), tasks);
    return new State(fingerprint, rules, List.of(), untrained(rules), untrained(rules));
  }

  private SleepPolicy untrained(TunedRules rules) {
    return new SleepPolicy(Agent.untrained(settings.seed()), rules.heat(), WAIT_W);
  }

  /** The validation reward before the first round. */
  public double untrainedReward(TunedRules rules) {
    return new AgentRound(study, rules, settings, 0, untrained(rules), false)
        .validate(untrained(rules));
  }

  @Override
  public boolean isFinished(State state) {
    return false;
  }

  @Override
  public State round(State state, long nanos) throws IOException, InterruptedException {
    int number = state.rounds();
    AgentRound.Result result =
        runner.run(
            new AgentRound(
                study, state.rules(), settings, number, state.latest(), plans && number == 0));
    List<TrainingState.Point> curve = new ArrayList<>(state.curve());
    curve.add(result.point());
    SleepPolicy best = TrainingState.bestRound(curve) == number ? result.policy() : state.best();
    return new State(state.study(), state.rules(), curve, result.policy(), best);
  }

  /** The best round's policy, at the price of waiting that keeps it within the limit. */
  public SleepPolicy finish(State state) throws IOException, InterruptedException {
    return WaitCalibration.calibrate(
        study.forTuning(), state.rules(), state.best(), settings.seedOf(-100), tasks);
  }
}
