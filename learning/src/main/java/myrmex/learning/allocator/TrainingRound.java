package myrmex.learning.allocator;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import myrmex.learning.room.Episode;
import myrmex.learning.room.Metric;
import myrmex.learning.room.Scenario;

/**
 * One round of training: rollouts, which may run in parallel, and then one learning step.
 *
 * @param number from 0
 * @param network as the round before left it
 */
public record TrainingRound(
    Scenario scenario, TrainingSettings settings, int number, QNetwork network)
    implements Serializable {
  /**
   * What a round gives.
   *
   * @param transitions how many it replayed
   * @param loss the mean squared error of its last steps
   * @param exploringReward the mean reward of its rollouts
   * @param reward that of its network on the validation episode
   */
  public record Outcome(
      QNetwork network, int transitions, double loss, double exploringReward, double reward)
      implements Serializable {}

  /** Runs the rollout of this index, stores its transitions, and returns its reward. */
  public double rollOut(int index, ReplayBuffer<Transition> buffer) throws IOException {
    int episode = number * settings.episodes() + index;
    Rollout rollout =
        new Rollout(scenario, network, settings.epsilon(number), settings.seedOf(episode));
    buffer.put(episode, rollout.transitions());
    return rollout.result().get(Metric.REWARD);
  }

  /** Learns from the latest episodes, once this round's rollouts have given these rewards. */
  public Outcome learn(List<Double> rewards, ReplayBuffer<Transition> buffer) throws IOException {
    int end = (number + 1) * settings.episodes();
    List<Transition> replay = new ArrayList<>();
    for (int episode = Math.max(0, end - TrainingSettings.REPLAYED_EPISODES);
        episode < end;
        episode++) {
      replay.addAll(buffer.get(episode));
    }
    QLearning.Result learned =
        QLearning.run(
            network,
            replay,
            settings.steps(),
            settings.learningRate(number),
            settings.seedOf(number));
    return new Outcome(
        learned.network(),
        replay.size(),
        learned.loss(),
        rewards.stream().mapToDouble(Double::doubleValue).sorted().average().orElseThrow(),
        validate(scenario, settings, learned.network()));
  }

  /** A network's reward without exploration, on arrivals that are the same in every round. */
  static double validate(Scenario scenario, TrainingSettings settings, QNetwork network) {
    return Episode.run(scenario, settings.seedOf(-1), network.policy()).get(Metric.REWARD);
  }
}
