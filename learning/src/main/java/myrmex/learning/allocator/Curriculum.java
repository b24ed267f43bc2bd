package myrmex.learning.allocator;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.learning.room.Episode;
import myrmex.learning.room.Figure;
import myrmex.learning.room.Scenario;

/**
 * How an allocator is trained, round after round. Exploration and the learning rate fall from the
 * first round to the last.
 *
 * @param episodes in each round
 * @param steps of the optimiser, in each round
 */
public record Curriculum(int rounds, int episodes, int steps, long seed) {
  /** What {@code thermal train} does unless told otherwise. */
  public static final Curriculum USUAL = new Curriculum(12, 4, 1000, 1);

  private static final int REPLAYED_EPISODES = 24;

  public Curriculum {
    BadInputException.requireWithin("--rounds", rounds, 1, 1000);
    BadInputException.requireWithin("--episodes", episodes, 1, REPLAYED_EPISODES);
    BadInputException.requireWithin("--steps", steps, 1, 1_000_000);
  }

  /** Rounds and episodes are counted from 0, and episodes over all rounds. */
  public double exploration(int round) {
    return falling(0.3, 0.05, round);
  }

  public Rollout rollOut(Scenario scenario, QNetwork network, int episode) {
    return new Rollout(scenario, network, exploration(episode / episodes), seedOf(episode));
  }

  /** The episodes whose transitions a round learns from: its own, and the latest before them. */
  public int[] replayed(int round) {
    int end = (round + 1) * episodes;
    return IntStream.range(Math.max(0, end - REPLAYED_EPISODES), end).toArray();
  }

  public QLearning.Result learn(QNetwork network, List<Transition> replay, int round) {
    return QLearning.run(network, replay, steps, falling(0.002, 0.0002, round), seedOf(round));
  }

  /** The reward of a network without exploration, on arrivals that are the same in every round. */
  public double check(Scenario scenario, QNetwork network) {
    return Episode.run(scenario, seedOf(-1), network.policy()).get(Figure.REWARD);
  }

  private long seedOf(int number) {
    return new SplittableRandom(seed).nextLong() + number;
  }

  private double falling(double first, double last, int round) {
    return first * StrictMath.pow(last / first, (double) round / Math.max(1, rounds - 1));
  }
}
