package myrmex.queue.forecast;

/**
 * When a job waited and ran, in epoch seconds.
 *
 * @param limitS the time that it asked for; NaN if it has no limit
 * @param queuedS when it began to wait for cores; NaN if the log does not show that
 * @param startS infinite if it has not started
 * @param endS when it ended or left the queue; infinite if it has done neither
 */
public record JobTimes(
    String user, long cores, double limitS, double queuedS, double startS, double endS) {
  double endOfWaitS() {
    return startS < Double.POSITIVE_INFINITY ? startS : endS;
  }
}
