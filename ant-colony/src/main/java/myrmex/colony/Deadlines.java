package myrmex.colony;

/** What it takes to meet a deadline. Rounding, as in 0.1 + 0.2 against 0.3, makes nothing late. */
final class Deadlines {
  private static final double FORGIVEN = 1e-13;

  private Deadlines() {}

  /** The latest end that still meets the deadline. */
  static double latest(double deadline) {
    return deadline * (1 + FORGIVEN);
  }

  static boolean isLate(double end, double deadline) {
    return end > latest(deadline);
  }
}
