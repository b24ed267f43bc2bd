package myrmex.learning.allocator;

import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import myrmex.core.task.IndexedTask;
import myrmex.core.task.TaskGroup;
import myrmex.core.task.TaskRunner;
import myrmex.learning.room.Episode;
import myrmex.learning.room.EpisodeResult;
import myrmex.learning.room.Metric;
import myrmex.learning.room.Rule;
import myrmex.learning.room.Scenario;
import org.apache.commons.math3.stat.StatUtils;

/** A trained network and every {@link Rule}, each run on the same arrivals for several seeds. */
public record PolicyComparison(Scenario scenario, List<Trial> trials) {
  /** The name of the network among the policies. */
  public static final String DQN = "dqn";

  /** One episode of each policy, by name. */
  public record Trial(long seed, Map<String, EpisodeResult> episodes) implements Serializable {
    public EpisodeResult of(String policy) {
      return Objects.requireNonNull(episodes.get(policy));
    }
  }

  /**
   * The network's mean reward minus that of the best rule.
   *
   * @param standardError of the mean of the paired differences; NaN for one seed
   */
  public record Lead(String bestRule, double reward, double standardError, long seedsWon) {}

  /** Runs one task for each seed. */
  public static PolicyComparison run(
      Scenario scenario, QNetwork network, long firstSeed, int seeds, TaskRunner tasks)
      throws IOException, InterruptedException {
    return new PolicyComparison(
        scenario,
        tasks.map(
            TaskGroup.of("thermal evaluate", seeds), new TrialTask(scenario, network, firstSeed)));
  }

  /** Their names, with the highest mean reward first. */
  public List<String> policies() {
    return trials.get(0).episodes().keySet().stream()
        .sorted(Comparator.comparingDouble(policy -> -mean(policy, Metric.REWARD)))
        .toList();
  }

  /**
   * Over the seeds. Where episodes count their arrivals, a wait is the mean over all their jobs.
   */
  public double mean(String policy, Metric metric) {
    List<EpisodeResult> episodes = trials.stream().map(trial -> trial.of(policy)).toList();
    double jobs =
        episodes.stream()
            .mapToDouble(each -> each.metrics().getOrDefault(Metric.JOBS_ARRIVED, 0.0))
            .sum();
    return jobs > 0 && (metric == Metric.MEAN_WAIT_S || metric == Metric.ADDED_WAIT_S)
        ? episodes.stream()
                .mapToDouble(each -> each.get(metric) * each.get(Metric.JOBS_ARRIVED))
                .sum()
            / jobs
        : episodes.stream().mapToDouble(each -> each.get(metric)).average().orElseThrow();
  }

  public Map<Metric, Double> means(String policy) {
    Map<Metric, Double> means = new EnumMap<>(Metric.class);
    for (Metric metric : trials.get(0).of(policy).metrics().keySet()) {
      means.put(metric, mean(policy, metric));
    }
    return means;
  }

  public Lead lead() {
    String rule =
        policies().stream().filter(policy -> !policy.equals(DQN)).findFirst().orElseThrow();
    double[] leads =
        trials.stream()
            .mapToDouble(
                trial -> trial.of(DQN).get(Metric.REWARD) - trial.of(rule).get(Metric.REWARD))
            .toArray();
    return new Lead(
        rule,
        StatUtils.mean(leads),
        leads.length == 1 ? Double.NaN : Math.sqrt(StatUtils.variance(leads) / leads.length),
        Arrays.stream(leads).filter(lead -> lead > 0).count());
  }

  private record TrialTask(Scenario scenario, QNetwork network, long firstSeed)
      implements IndexedTask<Trial> {
    @Override
    public Trial run(int index, int cores) {
      long seed = firstSeed + index;
      Map<String, EpisodeResult> episodes = new LinkedHashMap<>();
      episodes.put(DQN, Episode.run(scenario, seed, network.policy()));
      for (Rule rule : Rule.values()) {
        episodes.put(rule.toString(), Episode.run(scenario, seed, rule.start(scenario, seed)));
      }
      return new Trial(seed, episodes);
    }
  }
}
