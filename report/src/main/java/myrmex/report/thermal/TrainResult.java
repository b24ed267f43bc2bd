package myrmex.report.thermal;

import myrmex.learning.allocator.TrainingSettings;
import myrmex.learning.allocator.TrainingState;
import myrmex.report.ConsoleTable;

/**
 * What {@code thermal train} adds to the {@link Simulation.Figures}.
 *
 * @param episodes of all rounds together
 * @param bestRound from 1
 * @param reward of that round's network, on the validation episode
 */
public record TrainResult(
    int rounds,
    int episodes,
    int steps,
    long seed,
    int episodesPerRound,
    int bestRound,
    double reward,
    double untrainedReward,
    Tables tables)
    implements Simulation.Details {
  public static final String COMMAND = "thermal train";

  /** The rows of each Parquet table. */
  public record Tables(long transitions) {}

  public static TrainResult of(
      TrainingSettings settings,
      TrainingState trained,
      double untrainedReward,
      long transitionRows) {

    return new TrainResult(
        settings.rounds(),
        settings.rounds() * settings.episodes(),
        settings.steps(),
        settings.seed(),
        settings.episodes(),
        trained.bestRound() + 1,
        trained.bestReward(),
        untrainedReward,
        new Tables(transitionRows));
  }

  @Override
  public void describe(Simulation.Figures simulated, ConsoleTable table) {
    table
        .row("episodes", episodes)
        .row(
            "reward",
            "%.3f after round %d; %.3f untrained, which is the greedy rule"
                .formatted(reward, bestRound, untrainedReward));
  }
}
