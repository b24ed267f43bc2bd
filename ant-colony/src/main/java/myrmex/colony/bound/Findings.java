package myrmex.colony.bound;

/**
 * What is known of an {@link Instance}'s optimum.
 *
 * @param lower no schedule has a smaller makespan
 * @param certified the highest such bound that {@code taskPrices} prove; 0 if there are none
 * @param upper the makespan of {@code best}
 * @param best each task's machine
 */
public record Findings(long lower, long certified, long[] taskPrices, long upper, int[] best) {
  /** The better bound, certificate and schedule of both. In a tie, this one's stay. */
  Findings with(Findings other) {
    Findings certifying = other.certified > certified ? other : this;
    Findings shorter = other.upper < upper ? other : this;
    return new Findings(
        Math.max(lower, other.lower),
        certifying.certified,
        certifying.taskPrices,
        shorter.upper,
        shorter.best);
  }
}
