package myrmex.colony.lp;

import myrmex.colony.Problem;

/**
 * The unit that all of a problem's times are multiples of, such as 1, 60 or 0.01. Every load is
 * then a multiple too, and a bound may be rounded up to one.
 *
 * @param multiple the unit is this over {@code divisor}; 0 if there is none
 * @param divisor 1, 10, 100 or 1000
 */
public record TimeGrid(long multiple, int divisor) {
  public static final TimeGrid NONE = new TimeGrid(0, 1);
  private static final int FINEST = 1000;

  /** Below this, doubles still tell thousandths apart with room to spare. */
  private static final double LONGEST_DECIMAL = 1e9;

  private static final double LONGEST_WHOLE = 0x1p53;

  /** Times above {@code cap} do not count. */
  public static TimeGrid of(Problem problem, double cap) {
    int divisor = 1;
    long multiple = 0;
    for (int task = 0; task < problem.tasks(); task++) {
      for (int type = 0; type < problem.types(); type++) {
        double time = problem.timeOnType(task, type);
        if (time <= cap) {
          for (; Math.rint(time * divisor) / divisor != time; divisor *= 10, multiple *= 10) {
            if (divisor == FINEST) {
              return NONE;
            }
          }
          multiple = multiple == 1 ? 1 : gcd(Math.round(time * divisor), multiple);
        }
      }
    }
    return cap < (divisor == 1 ? LONGEST_WHOLE : LONGEST_DECIMAL)
        ? new TimeGrid(multiple, divisor)
        : NONE;
  }

  private static long gcd(long a, long b) {
    return b == 0 ? a : gcd(b, a % b);
  }

  /** Whether all times are whole numbers, so that their sums are exact. */
  public boolean isWhole() {
    return multiple > 0 && divisor == 1;
  }

  /** Whether there is a unit, and {@code time} is at most {@code units} of it. */
  public boolean spans(double time, long units) {
    return multiple > 0 && time <= time(units);
  }

  public double time(long units) {
    return (double) units * multiple / divisor;
  }

  /** How many units a time on the grid is. */
  public long units(double time) {
    return Math.round(time * divisor / multiple);
  }

  public double roundUp(double bound) {
    return multiple == 0 ? bound : time((long) Math.ceil(bound * divisor / multiple));
  }
}
