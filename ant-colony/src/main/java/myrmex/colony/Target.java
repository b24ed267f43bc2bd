package myrmex.colony;

/**
 * When a search has done what was asked of it.
 *
 * @param gap that is good enough
 * @param rounding a gap this small is rounding: the schedule is the best there is
 * @param deadline if not NaN, all that is asked is whether a schedule meets this
 */
record Target(double gap, double rounding, double deadline) {
  /** A value at or under this ends the search, given this bound. */
  double goodEnough(double bound) {
    if (Double.isNaN(deadline)) {
      return bound * (1 + Math.max(rounding, gap));
    }
    return Deadlines.isLate(bound, deadline) ? Double.POSITIVE_INFINITY : deadline;
  }
}
