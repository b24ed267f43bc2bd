package myrmex.report.thermal;

import java.util.List;
import myrmex.learning.allocator.TrainingSettings;
import myrmex.learning.allocator.TrainingState;
import myrmex.learning.room.CoolingCurve;
import myrmex.learning.room.JobSampler;
import myrmex.learning.room.RewardWeights;
import myrmex.learning.room.RoomSize;
import myrmex.learning.room.Scenario;
import myrmex.report.ConsoleTable;

/**
 * The result of {@code thermal train}.
 *
 * @param episodes of all rounds together
 * @param bestRound from 1
 * @param reward of that round's network, on the validation episode
 */
public record TrainResult(
    List<String> inputs,
    boolean synthetic,
    boolean simulated,
    RoomSize room,
    double load,
    int days,
    Simulation.Utilisation utilisation,
    RewardWeights rewardWeights,
    List<CoolingCurve.Point> cooling,
    int jobs,
    List<Long> jobDays,
    JobSampler.Counts runs,
    int rounds,
    int episodes,
    int steps,
    long seed,
    int episodesPerRound,
    int bestRound,
    double reward,
    double untrainedReward,
    Tables tables)
    implements Simulation.Figures {
  public static final String COMMAND = "thermal train";

  /** The rows of each Parquet table. */
  public record Tables(long transitions) {}

  public static TrainResult of(
      Simulation simulation,
      TrainingSettings settings,
      TrainingState trained,
      double untrainedReward,
      long transitionRows) {
    Scenario scenario = simulation.scenario();
    return new TrainResult(
        simulation.inputs(),
        simulation.synthetic(),
        /* simulated= */ true,
        scenario.size(),
        scenario.load(),
        scenario.days(),
        simulation.utilisation(),
        scenario.reward(),
        scenario.cooling().points(),
        scenario.jobs().size(),
        simulation.jobDays(),
        simulation.runs(),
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
  public String command() {
    return COMMAND;
  }

  @Override
  public void describe(ConsoleTable table) {
    Simulation.describe(this, table)
        .row("episodes", episodes)
        .row(
            "reward",
            "%.3f after round %d; %.3f untrained, which is the greedy rule"
                .formatted(reward, bestRound, untrainedReward));
  }
}
