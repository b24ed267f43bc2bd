package myrmex.learning.allocator;

import java.io.Serializable;
import java.util.SplittableRandom;
import myrmex.core.BadInputException;

/**
 * The budget of an allocator's training, and its schedules. Epsilon and the learning rate decay
 * exponentially from the first round to the last. Rounds are counted from 0.
 *
 * @param episodes in each round
 * @param steps of the optimiser, in each round
 */
public record TrainingSettings(int rounds, int episodes, int steps, long seed)
    implements Serializable {
  public static final TrainingSettings DEFAULT = new TrainingSettings(12, 4, 1000, 1);

  /** A round learns from this many of the latest episodes. */
  public static final int REPLAYED_EPISODES = 24;

  public TrainingSettings {
    BadInputException.requireWithin("--rounds", rounds, 1, 1000);
    BadInputException.requireWithin("--episodes", episodes, 1, REPLAYED_EPISODES);
    BadInputException.requireWithin("--steps", steps, 1, 1_000_000);
  }

  /** The share of placements that go to a random server. */
  public double epsilon(int round) {
    return decayed(0.3, 0.05, round);
  }

  public double learningRate(int round) {
    return decayed(0.002, 0.0002, round);
  }

  /** The seed of an episode or a round. */
  public long seedOf(int number) {
    return new SplittableRandom(seed).nextLong() + number;
  }

  private double decayed(double first, double last, int round) {
    return first * StrictMath.pow(last / first, (double) round / Math.max(1, rounds - 1));
  }
}
