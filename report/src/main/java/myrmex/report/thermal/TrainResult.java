package myrmex.report.thermal;

import java.util.List;
import myrmex.learning.allocator.TrainingSettings;
import myrmex.learning.allocator.TrainingState;
import myrmex.report.ConsoleTable;
import org.jspecify.annotations.Nullable;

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
    Tables tables,
    @Nullable SleepTraining sleep)
    implements Simulation.Details {
  public static final String COMMAND = "thermal train";

  /** The rows of each Parquet table. */
  public record Tables(long transitions) {}

  public static TrainResult of(
      TrainingSettings settings,
      List<TrainingState.Point> curve,
      double untrainedReward,
      long transitionRows,
      @Nullable SleepTraining sleep) {
    int best = TrainingState.bestRound(curve);
    return new TrainResult(
        settings.rounds(),
        settings.rounds() * settings.episodes(),
        settings.steps(),
        settings.seed(),
        settings.episodes(),
        best + 1,
        curve.get(best).reward(),
        untrainedReward,
        new Tables(transitionRows),
        sleep);
  }

  @Override
  public void describe(Simulation.Figures simulated, ConsoleTable table) {
    if (sleep != null) {
      sleep.describe(table);
    }
    table
        .row("episodes", episodes)
        .row(
            "reward",
            "%.3f after round %d; %.3f untrained%s"
                .formatted(
                    reward,
                    bestRound,
                    untrainedReward,
                    sleep == null ? ", which is the greedy rule" : ""))
        .row(
            "caution",
            sleep != null && reward < untrainedReward
                ? "the agent is no better than untrained; give it more --rounds or --steps"
                : null);
  }
}
