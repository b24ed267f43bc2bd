package myrmex.learning.forecast.features;

/** A few values of a curve, kept in order for their quantiles. It is filled again and again. */
final class Sample {
  static final int LARGEST = 48;

  private final double[] sorted = new double[LARGEST];
  private int size;

  Sample clear() {
    size = 0;
    return this;
  }

  /** Leaves out NaN. */
  Sample add(double value) {
    if (!Double.isNaN(value)) {
      int place = size++;
      for (; place > 0 && sorted[place - 1] > value; place--) {
        sorted[place] = sorted[place - 1];
      }
      sorted[place] = value;
    }
    return this;
  }

  /** NaN without values. */
  double median() {
    return size == 0 ? Double.NaN : (sorted[(size - 1) / 2] + sorted[size / 2]) / 2;
  }

  /** The value of the nearest rank; NaN without values. */
  double quantile(double share) {
    return size == 0 ? Double.NaN : sorted[(int) (share * (size - 1) + 0.5)];
  }
}
