package myrmex.colony.order;

/**
 * A job that waits for cores.
 *
 * @param key the same at each search for as long as the job waits
 * @param seconds how long it is expected to hold them; above 0
 * @param weight what each second costs by which it starts later; above 0
 * @param waitedS how long it has waited so far
 * @param patienceS the wait around which its cost rises steeply
 */
public record Claim(
    int key, long cores, double seconds, double weight, double waitedS, double patienceS) {
  /** At the end of its patience, a second costs so much more. */
  private static final double LATE_WEIGHT = 0.005;

  /** The cost of draining the whole pool, for each second of patience. */
  private static final double DRAIN_WEIGHT = 0.3;

  /** The cost of a start in so many seconds. */
  double cost(double startS) {
    double spent = (waitedS + startS) / patienceS;
    return weight * startS + LATE_WEIGHT * patienceS / 4 * (spent * spent) * (spent * spent);
  }

  /** What one more second costs now. */
  public double urgency() {
    double spent = waitedS / patienceS;
    return weight + LATE_WEIGHT * spent * spent * spent;
  }

  /**
   * What it costs to pass over the job while it fits. New jobs will take its cores, so one that
   * needs most of the pool will have to drain it. For a narrow job this is next to nothing.
   */
  double drainCost(long poolCores) {
    double share = (double) cores / poolCores;
    double cubed = share * share * share;
    return DRAIN_WEIGHT * patienceS * cubed * cubed;
  }

  /** Smith's ratio: the urgency for each core-second. */
  public double merit() {
    return urgency() / (cores * seconds);
  }
}
