package myrmex.learning.forecast.features;

/** Finds what a curve did at the same phase of earlier cycles. */
final class Seasons {
  private final Sample sample = new Sample();
  private final int reach;

  /** It looks back at most {@code reach} steps from the last known slot. */
  Seasons(int reach) {
    this.reach = reach;
  }

  /**
   * The values at the phase of {@code slot} in the last few cycles up to the slot {@code last}. The
   * sample is valid until the next call.
   */
  Sample at(SlottedCurve curve, int metric, long slot, long last, int period, int cycles) {
    sample.clear();
    add(curve, metric, slot, last, period, cycles);
    return sample;
  }

  /** As {@link #at}, with the phases {@code distance} steps before and after it too. */
  Sample around(SlottedCurve curve, long slot, long last, int period, int cycles, int distance) {
    sample.clear();
    for (int side = -1; side <= 1; side++) {
      add(curve, 0, slot + (long) side * distance, last, period, cycles);
    }
    return sample;
  }

  /** The last value at the phase of {@code slot} for each of some periods. */
  Sample across(SlottedCurve curve, long slot, long last, int[] periods) {
    sample.clear();
    for (int period : periods) {
      add(curve, 0, slot, last, period, 1);
    }
    return sample;
  }

  private void add(SlottedCurve curve, int metric, long slot, long last, int period, int cycles) {
    if (period > 0) {
      long earliest = Math.max(0, last - reach);
      long earlier = last - Math.floorMod(last - slot, period);
      for (int cycle = 0; cycle < cycles && earlier >= earliest; cycle++, earlier -= period) {
        sample.add(curve.valueIn(metric, earlier));
      }
    }
  }
}
