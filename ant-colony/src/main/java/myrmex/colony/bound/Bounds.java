package myrmex.colony.bound;

/**
 * The lower and upper bound on an {@link Instance}'s optimum.
 *
 * @param lower no schedule has a smaller makespan
 * @param certified the highest such bound that {@code taskPrices} prove; 0 if there are none
 * @param upper the makespan of {@code best}
 * @param best each task's machine
 */
public record Bounds(long lower, long certified, long[] taskPrices, long upper, int[] best) {
  /** The better bound, certificate and schedule of both. In a tie, this one's stay. */
  Bounds with(Bounds other) {
    Bounds certifying = other.certified > certified ? other : this;
    Bounds shorter = other.upper < upper ? other : this;
    return new Bounds(
        Math.max(lower, other.lower),
        certifying.certified,
        certifying.taskPrices,
        shorter.upper,
        shorter.best);
  }
}
