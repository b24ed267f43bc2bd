package myrmex.grid.qos;

import java.util.List;

/**
 * So much bandwidth is held for a booking between two times. A booking that was lowered while it
 * ran has two.
 */
record Grant(Booking booking, double from, double to, double bandwidth) {
  /** The most that these hold at any one time between the two. */
  static double peak(List<Grant> grants, double from, double to) {
    double peak = heldAt(from, grants);
    for (Grant grant : grants) {
      if (grant.from > from && grant.from < to) {
        peak = Math.max(peak, heldAt(grant.from, grants));
      }
    }
    return peak;
  }

  private static double heldAt(double time, List<Grant> grants) {
    double held = 0;
    for (Grant grant : grants) {
      held += grant.from <= time && time < grant.to ? grant.bandwidth : 0;
    }
    return held;
  }
}
