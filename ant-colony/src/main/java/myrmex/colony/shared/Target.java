package myrmex.colony.shared;

import java.util.Random;

/**
 * The makespan that the ants try for. It dives well below the best one, where a large pool lets the
 * VMs change what they run, and rises as the ants stall, until every task has a place.
 */
final class Target {
  /** The deepest dive, as a share of the gap. */
  private static final double DEPTH = 0.65;

  /** A dive that took fewer generations was easy. */
  private static final int EASY = 10;

  /** The shallowest dive, as a share of the deepest. */
  private static final double SHALLOWEST = 0.1;

  /**
   * A makespan that is good enough, and this share of the gap above the bound, is tried at once.
   */
  private static final double WITHIN_REACH = 0.1;

  /** The target stays this share of the gap below the best makespan. */
  private static final double LEAST_GAIN = 0.01;

  /** A generation makes progress if it leaves at most this share of the smallest pool so far. */
  private static final double PROGRESS = 0.95;

  private static final int STALLS_BEFORE_RISE = 3;
  private static final int STALLS_BEFORE_DIVE = 100;

  /** A pool this small, against the depth, is not worth waiting for. */
  private static final double NEARLY_EMPTY = 0.03;

  /** After so much of a round, the target rises at least at the pace that uses up its depth. */
  private static final double CLOSING = 0.45;

  private final double bound;
  private final double goodEnough;
  private final double unit;
  private final Random random;
  private double best;
  private double value;
  private double smallestPool;
  private double spentBefore;
  private int stalls;
  private int generations;

  /** Makespans are multiples of {@code unit}, if that is above 0. */
  Target(double best, double bound, double goodEnough, double unit, Random random) {
    this.goodEnough = goodEnough;
    this.bound = bound;
    this.unit = unit;
    this.random = random;
    reached(best);
  }

  double value() {
    return Math.max(bound, Math.min(value, highest()));
  }

  private double highest() {
    return best - Math.max(unit, Math.max(1e-6 * best, LEAST_GAIN * (best - bound)));
  }

  /** Dives below the best makespan: as deep as may be, if the last dive was easy. */
  void reached(double makespan) {
    best = makespan;
    double share = generations < EASY ? 1 : StrictMath.pow(SHALLOWEST, random.nextDouble());
    value = best - DEPTH * share * (best - bound);
    if (goodEnough - bound > WITHIN_REACH * (best - bound)) {
      value = goodEnough - WITHIN_REACH * (goodEnough - bound);
    }
    smallestPool = Double.POSITIVE_INFINITY;
    stalls = 0;
    generations = 0;
  }

  /**
   * Hears of a generation that left a pool, and says whether that was progress.
   *
   * @param pool how long the whole fleet would take for it
   * @param spent the share of the round that is over
   */
  boolean missed(double pool, double spent) {
    generations++;
    boolean progress = pool < PROGRESS * smallestPool;
    smallestPool = progress ? pool : smallestPool;
    stalls = progress ? 0 : stalls + 1;
    double depth = best - value;
    if (value >= highest()) {
      if (stalls > STALLS_BEFORE_DIVE) {
        reached(best);
      }
    } else if (stalls >= STALLS_BEFORE_RISE) {
      value += Math.min(depth / 2, Math.max(pool / 2, depth / 10));
      stalls = 0;
    } else if (pool < NEARLY_EMPTY * depth) {
      value += Math.max(2 * pool, depth / 100);
    }
    if (spent > CLOSING) {
      double share = (spent - spentBefore) / Math.max(1e-9, 1 - spentBefore);
      value = Math.max(value, best - depth * (1 - Math.min(0.5, share)));
    }
    spentBefore = spent;
    return progress;
  }
}
