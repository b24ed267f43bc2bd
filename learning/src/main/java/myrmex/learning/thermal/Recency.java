package myrmex.learning.thermal;

import java.util.Comparator;
import java.util.List;
import java.util.Random;

/**
 * Servers drift, so half of a fit's weight goes to the latest points. An age is the share of points
 * that are later.
 */
final class Recency {
  private static final double MEAN_AGE = 0.03;

  private Recency() {}

  static List<Sample> latestFirst(List<Sample> samples) {
    return samples.stream().sorted(Comparator.comparingLong(Sample::time).reversed()).toList();
  }

  /** The age of a batch's point of this number. */
  static double drawAge(int number, Random random) {
    return number % 2 == 0
        ? random.nextDouble()
        : -MEAN_AGE * StrictMath.log1p(-random.nextDouble()) % 1;
  }

  /** How often that age is drawn, relative to an even draw. */
  static double weightOf(double age) {
    return (1 + StrictMath.exp(-age / MEAN_AGE) / MEAN_AGE) / 2;
  }
}
