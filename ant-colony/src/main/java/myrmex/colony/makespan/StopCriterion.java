package myrmex.colony.makespan;

import myrmex.colony.deadline.Deadlines;

/**
 * When a search may end before its budget does.
 *
 * @param gap the proven gap that is good enough
 * @param deadline if not NaN, the search ends once a schedule meets it, or the bound rules that out
 * @param rounding a gap this small is only rounding, so the schedule is optimal
 */
public record StopCriterion(double gap, double rounding, double deadline) {
  /** A value at or under this ends the search, given this bound. */
  public double goodEnough(double bound) {
    if (Double.isNaN(deadline)) {
      return bound * (1 + Math.max(rounding, gap));
    }
    return Deadlines.isLate(bound, deadline) ? Double.POSITIVE_INFINITY : deadline;
  }
}
