package myrmex.learning.comparison;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import myrmex.core.task.IndexedTask;
import myrmex.core.task.TaskGroup;
import myrmex.core.task.TaskRunner;
import myrmex.learning.agent.SleepPolicy;
import myrmex.learning.sleep.Replay;
import myrmex.learning.sleep.RuleSetting;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.SleepEpisode;
import myrmex.learning.sleep.Study;
import myrmex.learning.sleep.Tally;
import myrmex.learning.sleep.TunedRules;

/**
 * The savings if one figure had another value, and nothing were trained or tuned again.
 *
 * @param figure {@link #UNCHANGED} for the row that the others are compared with, whose values are
 *     0
 */
public record Sensitivity(
    String figure,
    double usual,
    double value,
    double dqnSavingPct,
    double dqnAddedWaitS,
    double ruleSavingPct,
    double ruleAddedWaitS) {
  public static final String UNCHANGED = "none";

  /** On so many episodes, with seeds from {@code firstSeed} on. */
  static List<Sensitivity> measure(
      Study study,
      TunedRules rules,
      SleepPolicy policy,
      RuleSetting rule,
      long firstSeed,
      int episodes,
      TaskRunner tasks)
      throws IOException, InterruptedException {
    List<Variation> variations =
        new ArrayList<>(List.of(new Variation(UNCHANGED, 0, 0, study.site())));
    variations.addAll(Variation.of(study.site()));
    List<Tally[]> runs =
        tasks.map(
            TaskGroup.of("thermal evaluate, assumptions", variations.size()),
            new Task(study, variations, rules, policy, rule, firstSeed, episodes));
    List<Sensitivity> rows = new ArrayList<>();
    for (int i = 0; i < runs.size(); i++) {
      Variation varied = variations.get(i);
      Tally[] run = runs.get(i);
      rows.add(
          new Sensitivity(
              varied.figure(),
              varied.usual(),
              varied.value(),
              run[1].savingPct(run[0]),
              run[1].meanAddedWaitS(),
              run[2].savingPct(run[0]),
              run[2].meanAddedWaitS()));
    }
    return rows;
  }

  /** Gives the sums of round-robin, the agent and the rule. */
  private record Task(
      Study study,
      List<Variation> variations,
      TunedRules rules,
      SleepPolicy policy,
      RuleSetting rule,
      long firstSeed,
      int episodes)
      implements IndexedTask<Tally[]> {
    @Override
    public Tally[] run(int index, int cores) {
      Study varied = study.at(variations.get(index).site());
      Site site = rules.prepare(varied.site());
      Tally[] sums = {Tally.ZERO, Tally.ZERO, Tally.ZERO};
      for (int episode = 0; episode < episodes; episode++) {
        Replay replay = varied.replay(firstSeed + episode, rules.forecast());
        sums[0] = sums[0].plus(replay.baseline().total());
        sums[1] = sums[1].plus(policy.run(site, replay).total());
        sums[2] = sums[2].plus(rules.run(rule, site, replay, SleepEpisode.Listener.NONE).total());
      }
      return sums;
    }
  }
}
