package myrmex.colony.packing;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The linear relaxation of a cover by fillings. Each bundle has a price, in hosts, and a filling's
 * share is exp((its prices - 1) / temperature). A sweep sets each price in turn so that the bundle
 * is covered once. As the temperature falls, the shares approach an optimum.
 */
final class FractionalCover {
  private static final int SWEEPS = 8;
  private static final int STAGES = 9;
  private static final double FIRST_TEMPERATURE = 0.1;
  private static final double COOLING = 0.7;
  private static final int KEPT_PER_BUNDLE = 40;
  private static final int DIVE_SWEEPS = 4;

  /** A dive's temperature is from half of this to one and a half times it. */
  private static final double DIVE_TEMPERATURE = 0.008;

  /** A dive takes one more filling between sweeps for each so many uncovered bundles. */
  private static final int BUNDLES_PER_TAKE = 50;

  /** A dive overrates shares at random, by up to this much. */
  private static final double NOISE = 0.3;

  /** As many comparisons take as long as it does to set a price. */
  private static final int WORK_OF_PRICE = 40;

  final int[][] fillings;

  /** The places of the fillings that hold each bundle. */
  final int[][] fillingsOf;

  final double[] prices;
  private long work;

  /** Every bundle is in some filling. */
  private FractionalCover(List<int[]> fillings, double[] prices) {
    this.fillings = fillings.toArray(int[][]::new);
    this.prices = prices;
    int[] count = new int[prices.length];
    for (int[] filling : fillings) {
      for (int one : filling) {
        count[one]++;
      }
    }
    fillingsOf = new int[count.length][];
    for (int one = 0; one < count.length; one++) {
      fillingsOf[one] = new int[count[one]];
    }
    for (int place = fillings.size() - 1; place >= 0; place--) {
      for (int one : fillings.get(place)) {
        fillingsOf[one][--count[one]] = place;
      }
    }
  }

  /** Solves it, and keeps the fillings with the largest shares for each bundle. */
  static FractionalCover of(List<int[]> fillings, int bundles) {
    FractionalCover all = new FractionalCover(fillings, new double[bundles]);
    double temperature = FIRST_TEMPERATURE;
    for (int stage = 0; stage < STAGES; stage++, temperature *= COOLING) {
      double[] share = all.shares(temperature);
      for (int sweep = 0; sweep < SWEEPS; sweep++) {
        all.sweep(share, all.prices, temperature, new boolean[bundles]);
      }
    }
    // Each key is a share's bits and then a place. Keys sort much faster than places by a
    // comparator.
    double[] share = all.shares(FIRST_TEMPERATURE);
    long[] keys = new long[share.length];
    Arrays.setAll(
        keys, place -> (long) Float.floatToIntBits((float) share[place]) << Integer.SIZE | place);
    Arrays.sort(keys);
    int[] count = new int[bundles];
    List<int[]> kept = new ArrayList<>();
    for (int rank = keys.length - 1; rank >= 0; rank--) {
      int[] filling = all.fillings[(int) keys[rank]];
      if (isNeeded(filling, count)) {
        kept.add(filling);
      }
    }
    FractionalCover core = new FractionalCover(kept, all.prices);
    core.work = all.work;
    return core;
  }

  private static boolean isNeeded(int[] filling, int[] count) {
    boolean needed = false;
    for (int one : filling) {
      needed |= count[one]++ < KEPT_PER_BUNDLE;
    }
    return needed;
  }

  /** In comparisons, so far. */
  long work() {
    return work;
  }

  /** A cover: it takes fillings with large shares, and after each solves again for the rest. */
  int[] dive(SplittableRandom random) {
    double temperature = DIVE_TEMPERATURE * (0.5 + random.nextDouble());
    double[] share = shares(temperature);
    double[] price = prices.clone();
    boolean[] covered = new boolean[price.length];
    IntArrayList taken = new IntArrayList();
    for (int left = price.length; left > 0; ) {
      for (int sweep = 0; sweep < DIVE_SWEEPS; sweep++) {
        sweep(share, price, temperature, covered);
      }
      for (int batch = 1 + left / BUNDLES_PER_TAKE; batch > 0 && left > 0; batch--) {
        int filling = likeliest(share, covered, random);
        taken.add(filling);
        for (int one : fillings[filling]) {
          left -= covered[one] ? 0 : 1;
          covered[one] = true;
          raise(one, -price[one], share, price, temperature);
        }
      }
    }
    return taken.toIntArray();
  }

  private int likeliest(double[] share, boolean[] covered, SplittableRandom random) {
    int best = 0;
    double most = -1;
    for (int one = 0; one < covered.length; one++) {
      if (!covered[one]) {
        double noise = 1 + NOISE * random.nextDouble();
        for (int filling : fillingsOf[one]) {
          if (share[filling] * noise > most) {
            most = share[filling] * noise;
            best = filling;
          }
        }
        work += fillingsOf[one].length;
      }
    }
    return best;
  }

  private double[] shares(double temperature) {
    double[] factor = new double[prices.length];
    for (int one = 0; one < factor.length; one++) {
      factor[one] = StrictMath.exp(prices[one] / temperature);
    }
    double base = StrictMath.exp(-1 / temperature);
    double[] share = new double[fillings.length];
    for (int place = 0; place < share.length; place++) {
      share[place] = base;
      for (int one : fillings[place]) {
        share[place] *= factor[one];
      }
    }
    work += 4L * share.length;
    return share;
  }

  private void sweep(double[] share, double[] price, double temperature, boolean[] covered) {
    for (int one = 0; one < price.length; one++) {
      if (!covered[one]) {
        double sum = Double.MIN_NORMAL;
        for (int filling : fillingsOf[one]) {
          sum += share[filling];
        }
        raise(
            one,
            Math.max(-price[one], -temperature * StrictMath.log(sum)),
            share,
            price,
            temperature);
      }
    }
  }

  private void raise(int one, double rise, double[] share, double[] price, double temperature) {
    double factor = StrictMath.exp(rise / temperature);
    price[one] += rise;
    for (int filling : fillingsOf[one]) {
      share[filling] *= factor;
    }
    work += WORK_OF_PRICE + fillingsOf[one].length;
  }
}
