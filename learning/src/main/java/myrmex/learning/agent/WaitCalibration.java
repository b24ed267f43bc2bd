package myrmex.learning.agent;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.task.IndexedTask;
import myrmex.core.task.TaskGroup;
import myrmex.core.task.TaskRunner;
import myrmex.learning.sleep.Prices;
import myrmex.learning.sleep.Replay;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.Study;
import myrmex.learning.sleep.Tally;
import myrmex.learning.sleep.TunedRules;

/**
 * Runs a policy on one episode at each price of waiting, to find the lowest that keeps to the
 * limit.
 */
record WaitCalibration(Study study, TunedRules rules, SleepPolicy policy, long firstSeed)
    implements IndexedTask<Tally[]> {
  private static final int EPISODES = 4;

  static SleepPolicy calibrate(
      Study study, TunedRules rules, SleepPolicy policy, long firstSeed, TaskRunner tasks)
      throws IOException, InterruptedException {
    List<Tally[]> episodes =
        tasks.map(
            TaskGroup.of("thermal train, waits", EPISODES),
            new WaitCalibration(study, rules, policy, firstSeed));
    List<Tally> runs =
        IntStream.range(0, Prices.WAITS_W.size())
            .mapToObj(
                price ->
                    episodes.stream()
                        .map(tallies -> tallies[price])
                        .reduce(Tally.ZERO, Tally::plus))
            .toList();
    return policy.at(priceFor(runs, study.aimedWaitS()));
  }

  /** Between two prices, the wait is taken as linear in the logarithm of the price. */
  static double priceFor(List<Tally> runs, double aimS) {
    List<Double> prices = Prices.WAITS_W;
    int enough = prices.size() - 1;
    while (enough > 0 && runs.get(enough - 1).meanAddedWaitS() <= aimS) {
      enough--;
    }
    double withinS = runs.get(enough).meanAddedWaitS();
    if (enough == 0 || withinS > aimS) {
      return prices.get(enough);
    }
    double back = (aimS - withinS) / (runs.get(enough - 1).meanAddedWaitS() - withinS);
    return prices.get(enough) * StrictMath.pow(prices.get(enough - 1) / prices.get(enough), back);
  }

  @Override
  public Tally[] run(int index, int cores) {
    Site site = rules.prepare(study.site());
    Replay replay = study.replay(firstSeed + index, rules.forecast());
    return Prices.WAITS_W.stream()
        .map(waitW -> policy.at(waitW).run(site, replay).total())
        .toArray(Tally[]::new);
  }
}
