package myrmex.learning.agent;

import myrmex.learning.sleep.Run;

/**
 * The agent's price of waiting during an episode. How far a delay spreads through the queue differs
 * from week to week, so the price rises while jobs have waited longer than the aim, and falls while
 * they have waited less.
 */
final class WaitPrice {
  /** The price stays within e to these powers of its base. */
  private static final double LOWEST = -0.5;

  private static final double HIGHEST = 2;

  private static final double PER_FULLNESS = 2;
  private static final double BASE_FULLNESS = 0.6;

  private final double baseW;
  private final double aimS;
  private final double swingS;
  private double overS;

  /**
   * Starts at the base.
   *
   * @param aimS 0 to stay there
   * @param dailyJobs the waits that so many jobs are allowed, if they are over the aim, multiply
   *     the price by e
   */
  WaitPrice(double baseW, double aimS, double dailyJobs) {
    this.baseW = baseW;
    this.aimS = aimS;
    this.swingS = aimS * Math.max(1, dailyJobs);
  }

  void count(Run run) {
    if (run.job().arrivalS() >= 0) {
      overS += run.startS() - run.job().dueS() - aimS;
    }
  }

  /** In a fuller room a delay is likelier to reach jobs that queue. */
  static double atFullness(double waitW, double fullness) {
    return waitW * StrictMath.exp(PER_FULLNESS * (fullness - BASE_FULLNESS));
  }

  double waitW() {
    return aimS == 0
        ? baseW
        : baseW * StrictMath.exp(Math.max(LOWEST, Math.min(HIGHEST, overS / swingS)));
  }
}
