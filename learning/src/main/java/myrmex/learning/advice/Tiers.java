package myrmex.learning.advice;

/**
 * Cuts a ranking into tiers of equal size. Slurm tries one weight after another for each job, so
 * every distinct weight costs it time.
 */
public final class Tiers {
  public static final int DEFAULT = 20;
  public static final int MOST = 500;

  private Tiers() {}

  /**
   * Each server's tier, from 1 for the best. Few servers get a tier each.
   *
   * @param order the servers' indices, best first
   */
  public static int[] of(int[] order, int tiers) {
    long used = Math.min(tiers, order.length);
    int[] byServer = new int[order.length];
    for (int rank = 0; rank < order.length; rank++) {
      byServer[order[rank]] = 1 + (int) (rank * used / order.length);
    }
    return byServer;
  }
}
