package myrmex.queue.load;

/**
 * The time over which the load is measured, in epoch seconds.
 *
 * @param missesLastJobs whether the log is a slice of a running cluster and lacks the jobs that
 *     still ran at its end, so that the load is too low towards then
 */
public record Period(double fromS, double toS, boolean missesLastJobs) {
  /** How many seconds of this slot it holds. */
  double overlap(long slot, long step) {
    return Math.max(0, Math.min(toS, (double) slot + step) - Math.max(fromS, (double) slot));
  }
}
