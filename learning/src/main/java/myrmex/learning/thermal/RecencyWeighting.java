package myrmex.learning.thermal;

import java.util.Comparator;
import java.util.List;
import java.util.Random;

/**
 * Servers drift, so half of a fit's weight goes to the latest points. A point's age is the share of
 * the points that are later. Ages are drawn from an equal mixture of a uniform and an exponential
 * distribution.
 */
final class RecencyWeighting {
  private static final double MEAN_AGE = 0.03;

  private RecencyWeighting() {}

  static List<Sample> latestFirst(List<Sample> samples) {
    return samples.stream().sorted(Comparator.comparingLong(Sample::time).reversed()).toList();
  }

  /** Even members of a batch are uniform, and odd ones exponential. */
  static double drawAge(int number, Random random) {
    return number % 2 == 0
        ? random.nextDouble()
        : -MEAN_AGE * StrictMath.log1p(-random.nextDouble()) % 1;
  }

  /** The mixture's density at this age. */
  static double weightOf(double age) {
    return (1 + StrictMath.exp(-age / MEAN_AGE) / MEAN_AGE) / 2;
  }
}
