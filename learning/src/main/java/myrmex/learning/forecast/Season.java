package myrmex.learning.forecast;

/**
 * A cycle of some steps: how far the curve has lately been above its level at each phase. It
 * follows the clock, so gaps do not shift it.
 */
final class Season {
  private static final double LEARNING = 0.1;
  private static final double SMOOTHING = 0.5;
  private static final int SMOOTHED_POINTS = 8;
  private static final int LEVEL_POINTS = 12;

  private final double[] offsets;
  private final int[] seen;

  Season(int period) {
    offsets = new double[period];
    seen = new int[period];
  }

  double offsetAt(long slot) {
    return offsets[Math.floorMod(slot, offsets.length)];
  }

  /** The smoothed level without the cycle, plus the cycle at this slot. */
  double forecast(Window past, long slot) {
    double level = adjusted(past, SMOOTHED_POINTS - 1);
    for (int i = SMOOTHED_POINTS - 2; i >= 0; i--) {
      level += SMOOTHING * (adjusted(past, i) - level);
    }
    return level + offsetAt(slot);
  }

  private double adjusted(Window past, int back) {
    return past.back(back) - offsetAt(past.slots()[back]);
  }

  /**
   * Learns from the value after {@code past}. One spike moves an offset as if it were off by {@code
   * limit}.
   */
  void learn(Window past, long slot, double value, double limit) {
    int phase = Math.floorMod(slot, offsets.length);
    double surprise = value - past.mean(LEVEL_POINTS) - offsets[phase];
    offsets[phase] +=
        Math.max(LEARNING, 1.0 / (++seen[phase] + 1)) * Math.max(-limit, Math.min(limit, surprise));
  }
}
