package myrmex.colony.deadline;

import java.math.BigDecimal;
import java.math.MathContext;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;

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

  /** Refuses a deadline that is below a bound on the makespan. */
  public static void requirePossible(double deadline, double bound) {
    if (isLate(bound, deadline)) {
      throw new BadInputException(
          "no schedule can meet the deadline of %s: the makespan is at least %s. Give a later one."
              .formatted(TypedNumber.format(deadline), beside(deadline, bound)));
    }
  }

  /** For a search that ends without a schedule that meets the deadline. */
  public static BadInputException missed(double deadline, double shortest, double bound) {
    return new BadInputException(
        "no schedule was found for the deadline of %s: the shortest took %s, and the bound is %s. Give a later deadline, or search for longer."
            .formatted(
                TypedNumber.format(deadline), beside(deadline, shortest), beside(deadline, bound)));
  }

  /** To nine digits, unless it takes more to tell the time from the deadline. */
  private static String beside(double deadline, double time) {
    double rounded = new BigDecimal(time, new MathContext(9)).doubleValue();
    return TypedNumber.format(rounded == deadline ? time : rounded);
  }
}
