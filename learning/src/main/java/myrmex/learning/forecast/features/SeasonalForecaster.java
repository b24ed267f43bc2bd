package myrmex.learning.forecast.features;

/**
 * Additive seasonality: a smoothed offset from the curve's level for each phase of a cycle. It
 * follows the clock, so gaps do not shift it.
 */
final class SeasonalForecaster {
  private static final double LEARNING = 0.1;
  private static final double SMOOTHING = 0.5;
  private static final int SMOOTHED_POINTS = 8;
  private static final int LEVEL_POINTS = 12;

  private final double[] offsets;
  private final int[] seen;

  SeasonalForecaster(int period) {
    offsets = new double[period];
    seen = new int[period];
  }

  double offsetAt(long slot) {
    return offsets[Math.floorMod(slot, offsets.length)];
  }

  /** The smoothed level without the cycle, plus the cycle at this slot. */
  double forecast(LagWindow past, long slot) {
    double level = adjusted(past, SMOOTHED_POINTS - 1);
    for (int i = SMOOTHED_POINTS - 2; i >= 0; i--) {
      level += SMOOTHING * (adjusted(past, i) - level);
    }
    return level + offsetAt(slot);
  }

  private double adjusted(LagWindow past, int back) {
    return past.back(back) - offsetAt(past.slots()[back]);
  }

  /**
   * Learns from the value after {@code past}. The error is clipped to {@code limit}, so that one
   * spike moves an offset little.
   */
  void learn(LagWindow past, long slot, double value, double limit) {
    int phase = Math.floorMod(slot, offsets.length);
    double error = value - past.mean(LEVEL_POINTS) - offsets[phase];
    offsets[phase] +=
        Math.max(LEARNING, 1.0 / (++seen[phase] + 1)) * Math.max(-limit, Math.min(limit, error));
  }
}
