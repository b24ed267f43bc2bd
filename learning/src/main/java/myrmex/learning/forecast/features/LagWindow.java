package myrmex.learning.forecast.features;

import java.util.Arrays;

/**
 * The last values of a curve and their slots (time / step), newest first. Before the curve's start
 * its first value repeats.
 */
record LagWindow(double[] values, long[] slots) {
  static LagWindow of(int length, double value, long slot) {
    LagWindow window = new LagWindow(new double[length], new long[length]);
    Arrays.fill(window.values, value);
    Arrays.fill(window.slots, slot);
    return window;
  }

  void push(double value, long slot) {
    System.arraycopy(values, 0, values, 1, values.length - 1);
    System.arraycopy(slots, 0, slots, 1, slots.length - 1);
    values[0] = value;
    slots[0] = slot;
  }

  /** The value so many points before the last. */
  double back(int points) {
    return values[points];
  }

  double mean(int points) {
    double sum = 0;
    for (int i = 0; i < points; i++) {
      sum += values[i];
    }
    return sum / points;
  }

  double median(int points) {
    double[] sorted = Arrays.copyOf(values, points);
    Arrays.sort(sorted);
    return sorted[points / 2];
  }

  /** Exponential smoothing, in which the last value has this weight. */
  double smoothed(double weight) {
    double level = values[values.length - 1];
    for (int i = values.length - 2; i >= 0; i--) {
      level += weight * (values[i] - level);
    }
    return level;
  }

  LagWindow copy() {
    return new LagWindow(values.clone(), slots.clone());
  }
}
