package myrmex.learning.cluster;

import java.util.Arrays;
import java.util.Locale;
import smile.math.MathEx;

/** What is taken out of a curve before it is compared with others. */
public enum Scaling {
  /**
   * Its level and its size: it gets mean 0 and population deviation 1. A flat curve becomes all 0.
   */
  STANDARD,
  /** Nothing. */
  NONE;

  /** Below this share of its mean, a curve's deviation is rounding. */
  static final double FLAT = 1e-9;

  /** Whether the values are all the same. */
  static boolean isFlat(double[] values) {
    double mean = MathEx.mean(values);
    return deviation(values, mean) <= FLAT * Math.abs(mean);
  }

  private static double deviation(double[] values, double mean) {
    return Math.sqrt(
        Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum() / values.length);
  }

  double[] apply(double[] values) {
    if (this == NONE) {
      return values;
    }
    if (isFlat(values)) {
      return new double[values.length];
    }
    double mean = MathEx.mean(values);
    double deviation = deviation(values, mean);
    return Arrays.stream(values).map(value -> (value - mean) / deviation).toArray();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
