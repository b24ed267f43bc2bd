package myrmex.grid.qos;

import java.util.List;

/**
 * Bandwidth that is held for a reservation between two times. A reservation that was cut while it
 * ran has two.
 */
record Allocation(Reservation reservation, double from, double to, double bandwidth) {
  /** The most that these hold at any one time between the two. */
  static double peak(List<Allocation> allocations, double from, double to) {
    double peak = heldAt(from, allocations);
    for (Allocation allocation : allocations) {
      if (allocation.from > from && allocation.from < to) {
        peak = Math.max(peak, heldAt(allocation.from, allocations));
      }
    }
    return peak;
  }

  private static double heldAt(double time, List<Allocation> allocations) {
    double held = 0;
    for (Allocation allocation : allocations) {
      held += allocation.from <= time && time < allocation.to ? allocation.bandwidth : 0;
    }
    return held;
  }
}
