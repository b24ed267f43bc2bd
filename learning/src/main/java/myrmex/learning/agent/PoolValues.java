package myrmex.learning.agent;

import java.util.List;
import java.util.stream.Stream;
import myrmex.learning.allocator.QNetwork;
import myrmex.learning.plan.PlacementCosts;
import myrmex.learning.sleep.RecentDemand;
import myrmex.learning.sleep.Site;

/**
 * What the n-th spare server is worth. Spares are used from the first up, so each is a problem of
 * its own: keep it awake, wake it, or let it sleep. Sleeping has the value 0, and the unit is what
 * an idle server takes over one horizon, which is the time to wake.
 *
 * <p>The network gives the logarithm of an action's gain before its fixed cost, since a gain is
 * rare and large.
 */
final class PoolValues {
  static final List<String> NAMES =
      Stream.concat(
              Stream.of(
                  "estimate", "wakes", "cycle_cost", "wait_cost", "depth", "forecast", "fullness"),
              RecentDemand.NAMES.stream())
          .toList();

  private static final int WAKES = 1;
  private static final int CYCLE_COST = 2;
  private static final int WAIT_COST = 3;
  private static final int OWN = 7;
  private static final int SHORTEST_HORIZON_S = 120;

  /** What a network sees of the demand. */
  record Demand(float[] recent, double forecast, double fullness) {}

  private final int servers;
  private final int horizonS;
  private final double unitJ;
  private final double cycle;
  private final double waitW;
  private final double wait;

  PoolValues(Site site, PlacementCosts costs, double waitW) {
    this.servers = site.servers();
    this.horizonS = Math.max(SHORTEST_HORIZON_S, site.assumed().wakeS());
    this.unitJ = costs.idleW() * horizonS;
    this.cycle = costs.cycleJ() / unitJ;
    this.waitW = waitW;
    this.wait = waitW * site.assumed().wakeS() / unitJ;
  }

  double waitW() {
    return waitW;
  }

  int horizonS() {
    return horizonS;
  }

  double unitJ() {
    return unitJ;
  }

  /** What it costs to wake a server for a job, without the job's wait. */
  double wakeCost() {
    return cycle + 1;
  }

  /** The inputs for keeping the spare at this depth awake, or for waking it. */
  float[] encode(Demand demand, int depth, boolean wakes) {
    double share = (double) depth / servers;
    double usualShare = 0.004 + 0.04 * Math.sqrt(demand.forecast());
    double gain = StrictMath.log(wakeCost() + 1 + wait / 2) - share / usualShare;
    double[] values = new double[NAMES.size()];
    values[0] = Math.max(-3, gain);
    values[CYCLE_COST] = StrictMath.log1p(cycle);
    values[WAIT_COST] = StrictMath.log1p(wait) - 2;
    values[4] = StrictMath.log(share + 0.003) + 3.7;
    values[5] = RecentDemand.scaled(demand.forecast());
    values[6] = 4 * demand.fullness() - 3;
    for (int i = 0; i < demand.recent().length; i++) {
      values[OWN + i] = demand.recent()[i];
    }
    return wakes ? waking(Inputs.of(values)) : Inputs.of(values);
  }

  /**
   * The gain of a spare that a job takes before the horizon.
   *
   * @param elapsed the share of the horizon that had passed
   * @param jobShare one over the number of empty servers that the job needs
   */
  double gainOfUse(boolean wakes, double elapsed, double jobShare) {
    return wakeCost() + (wakes ? wait * jobShare * elapsed : wait * jobShare + 1 - elapsed);
  }

  /** The Q-value of the action that these inputs hold. */
  static double value(QNetwork network, float[] state) {
    double fixed = state[WAKES] > 0 ? StrictMath.exp(state[CYCLE_COST]) : 1;
    return StrictMath.exp(network.value(state)) - fixed;
  }

  /** How much better a spare is awake than asleep, given the inputs for keeping it. */
  static double worth(QNetwork network, float[] keep) {
    double kept = value(network, keep);
    return kept <= 0 ? 0 : Math.max(0, kept - Math.max(0, value(network, waking(keep))));
  }

  private static float[] waking(float[] keep) {
    float[] wake = keep.clone();
    wake[0] = keep[0] - 0.7f;
    wake[WAKES] = 1;
    return wake;
  }

  /** A rough size of the gains at the price of waiting that these inputs hold. */
  static double scale(float[] state) {
    return 2 + StrictMath.exp(state[WAIT_COST] + 2) / 8;
  }
}
