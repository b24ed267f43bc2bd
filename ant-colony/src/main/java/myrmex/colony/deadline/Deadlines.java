package myrmex.colony.deadline;

/**
 * Compares times with deadlines. A rounding error, as in 0.1 + 0.2 against 0.3, makes nothing late.
 */
public final class Deadlines {
  private static final double TOLERANCE = 1e-13;

  private Deadlines() {}

  /** The latest end that still meets the deadline. */
  public static double latest(double deadline) {
    return deadline * (1 + TOLERANCE);
  }

  public static boolean isLate(double end, double deadline) {
    return end > latest(deadline);
  }
}
