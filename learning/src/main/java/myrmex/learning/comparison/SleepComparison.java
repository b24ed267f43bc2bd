package myrmex.learning.comparison;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.Mechanism;
import myrmex.core.task.IndexedTask;
import myrmex.core.task.TaskGroup;
import myrmex.core.task.TaskRunner;
import myrmex.learning.agent.SleepAllocator;
import myrmex.learning.agent.SleepPolicy;
import myrmex.learning.allocator.PolicyComparison;
import myrmex.learning.plan.PlanColony;
import myrmex.learning.room.EpisodeResult;
import myrmex.learning.room.Metric;
import myrmex.learning.room.Rule;
import myrmex.learning.room.Scenario;
import myrmex.learning.sleep.Outcome;
import myrmex.learning.sleep.Prices;
import myrmex.learning.sleep.Replay;
import myrmex.learning.sleep.RuleSetting;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.SleepEpisode;
import myrmex.learning.sleep.Study;
import myrmex.learning.sleep.TunedRules;

/**
 * The agent, the tuned rules, round-robin and the colony's plan, each on the same arrivals for
 * several seeds.
 *
 * @param chosen each policy with the setting that training chose
 * @param curve every setting of the agent and the rules, and then the plan
 * @param sensitivity of the agent, and of the rule of {@code equalWait}
 */
public record SleepComparison(
    PolicyComparison chosen,
    List<Tradeoff.Point> curve,
    Tradeoff.EqualWait equalWait,
    List<Sensitivity> sensitivity) {
  /** The name of the colony's plan on the curve. */
  public static final String HINDSIGHT = "hindsight";

  private static final int GENERATIONS = 2;
  private static final int SENSITIVITY_EPISODES = 3;

  /** The first series is that of round-robin. */
  private record Trial(PolicyComparison.Trial chosen, List<Series> series)
      implements Serializable {}

  /** Runs one task for each seed, and then one for each variation of an assumed figure. */
  public static SleepComparison run(
      Scenario scenario,
      Study study,
      SleepAllocator trained,
      long firstSeed,
      int seeds,
      TaskRunner tasks)
      throws IOException, InterruptedException {
    TunedRules rules = trained.rules();
    List<Trial> trials =
        tasks.map(
            TaskGroup.of("thermal evaluate", seeds),
            new TrialTask(study, rules, trained.policy(), firstSeed));
    List<Series> sums =
        IntStream.range(0, trials.get(0).series().size())
            .mapToObj(
                i ->
                    trials.stream()
                        .map(trial -> trial.series().get(i))
                        .reduce(Series::plus)
                        .orElseThrow())
            .toList();
    Tradeoff tradeoff = new Tradeoff(sums.get(0), sums.subList(1, sums.size()), seeds);
    Tradeoff.EqualWait equalWait = tradeoff.equalWait();
    RuleSetting rival =
        rules.chosen().stream()
            .filter(rule -> rule.rule().toString().equals(equalWait.bestRule()))
            .findFirst()
            .orElseThrow();
    return new SleepComparison(
        new PolicyComparison(scenario, trials.stream().map(Trial::chosen).toList()),
        tradeoff.points(),
        equalWait,
        Sensitivity.measure(
            study,
            rules,
            trained.policy(),
            rival,
            firstSeed,
            Math.min(seeds, SENSITIVITY_EPISODES),
            tasks));
  }

  private record TrialTask(Study study, TunedRules rules, SleepPolicy policy, long firstSeed)
      implements IndexedTask<Trial> {
    @Override
    public Trial run(int index, int cores) {
      long seed = firstSeed + index;
      Site site = rules.prepare(study.site());
      Replay replay = study.replay(seed, rules.forecast());
      Trial trial =
          new Trial(new PolicyComparison.Trial(seed, new LinkedHashMap<>()), new ArrayList<>());
      add(trial, Rule.ROUND_ROBIN.toString(), "always on", true, replay.baseline());
      for (double waitW :
          Stream.concat(Stream.of(policy.waitW()), Prices.WAITS_W.stream()).distinct().toList()) {
        String setting = "a waiting job counts as %.0f W".formatted(waitW);
        add(
            trial,
            PolicyComparison.DQN,
            setting,
            waitW == policy.waitW(),
            policy.at(waitW).run(site, replay));
      }
      for (RuleSetting rule : rules.curve()) {
        Outcome outcome = rules.run(rule, site, replay, SleepEpisode.Listener.NONE);
        add(trial, rule.rule().toString(), rule.describe(), rules.chosen().contains(rule), outcome);
      }
      PlanColony colony =
          new PlanColony(site, rules, policy.heat(), replay, EnumSet.allOf(Mechanism.class));
      add(trial, HINDSIGHT, "knows every job", false, colony.search(GENERATIONS, seed).outcome());
      return trial;
    }

    private void add(Trial trial, String name, String setting, boolean chosen, Outcome outcome) {
      trial.series().add(new Series(name, setting, chosen, outcome.days()));
      if (chosen) {
        EpisodeResult result = outcome.result();
        Map<Metric, Double> metrics = new EnumMap<>(result.metrics());
        metrics.put(
            Metric.REWARD,
            new Prices(rules.heat().hotSpotW(), policy.waitW())
                .reward(outcome.total(), study.site()));
        trial
            .chosen()
            .episodes()
            .put(name, new EpisodeResult(metrics, result.servers(), result.hours()));
      }
    }
  }
}
