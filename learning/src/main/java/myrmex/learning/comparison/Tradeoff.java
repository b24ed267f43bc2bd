package myrmex.learning.comparison;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import myrmex.learning.allocator.PolicyComparison;
import myrmex.learning.sleep.RuleSetting;
import myrmex.learning.sleep.Tally;

/**
 * Energy against added wait, for every setting of every policy. All of it is against round-robin.
 */
public final class Tradeoff {
  /**
   * One setting of one policy.
   *
   * @param chosen whether training chose it for the limit on waits
   * @param overAgentPct how much more energy it takes than the agent's chosen setting
   * @param hotSpotHours in one episode
   */
  public record Point(
      String policy,
      String setting,
      boolean chosen,
      Estimate savingPct,
      Estimate overAgentPct,
      Estimate addedWaitS,
      double hotSpotHours) {}

  /** How much less energy the agent takes than the rule that does best at the agent's own wait. */
  public record EqualWait(String bestRule, Estimate savingPct) {}

  private final Series baseline;
  private final List<Series> series;
  private final Series agent;
  private final int episodes;
  private final DayBootstrap bootstrap;

  /** Each series is the sum of so many episodes. */
  Tradeoff(Series baseline, List<Series> series, int episodes) {
    this.baseline = baseline;
    this.series = series;
    this.agent =
        series.stream()
            .filter(own -> own.chosen() && own.policy().equals(PolicyComparison.DQN))
            .findFirst()
            .orElseThrow();
    this.episodes = episodes;
    this.bootstrap = new DayBootstrap(baseline.days());
  }

  public List<Point> points() {
    return series.stream().map(this::point).toList();
  }

  private Point point(Series own) {
    Tally total = own.on(bootstrap.all());
    return new Point(
        own.policy(),
        own.setting(),
        own.chosen(),
        bootstrap.of(days -> own.on(days).savingPct(baseline.on(days))),
        bootstrap.of(days -> 0 - own.on(days).savingPct(agent.on(days))),
        bootstrap.of(days -> own.on(days).meanAddedWaitS()),
        total.hotSpotHours() / episodes);
  }

  public EqualWait equalWait() {
    String best =
        Stream.of(RuleSetting.Rule.values())
            .map(RuleSetting.Rule::toString)
            .min(Comparator.comparingDouble(rule -> lead(rule, bootstrap.all())))
            .orElseThrow();
    return new EqualWait(best, bootstrap.of(days -> lead(best, days)));
  }

  private double lead(String rule, int[] days) {
    Tally own = agent.on(days);
    List<Tally> settings =
        series.stream()
            .filter(each -> each.policy().equals(rule))
            .map(each -> each.on(days))
            .toList();
    return 100 * (1 - own.energyKwh() / leastKwh(settings, own.meanAddedWaitS()));
  }

  /**
   * The least energy of any mix of two settings that waits no longer than so. If all wait longer,
   * that of the one which waits least.
   */
  static double leastKwh(List<Tally> settings, double waitS) {
    double allowedS =
        Math.max(waitS, settings.stream().mapToDouble(Tally::meanAddedWaitS).min().orElseThrow());
    double least = Double.POSITIVE_INFINITY;
    for (Tally within :
        settings.stream().filter(each -> each.meanAddedWaitS() <= allowedS).toList()) {
      for (Tally other : settings) {
        double share =
            other.meanAddedWaitS() <= allowedS
                ? 0
                : (allowedS - within.meanAddedWaitS())
                    / (other.meanAddedWaitS() - within.meanAddedWaitS());
        least =
            Math.min(
                least,
                within.energyKwh() + Math.min(0, share * (other.energyKwh() - within.energyKwh())));
      }
    }
    return least;
  }
}
