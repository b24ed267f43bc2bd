package myrmex.core;

import java.math.BigDecimal;
import java.math.MathContext;

/** A unit for lengths of time. Times that are to be compared, or share an axis, take one. */
public enum TimeScale {
  MILLISECONDS("ms", 1e-3, 0),
  SECONDS("s", 1, 1),
  MINUTES("min", 60, 2),
  HOURS("h", 3600, 2),
  DAYS("days", 86_400, 3),
  YEARS("years", 365.25 * 86_400, 2);

  private final String label;
  private final double seconds;

  /** From how many of it on it is used. */
  private final int fewest;

  TimeScale(String label, double seconds, int fewest) {
    this.label = label;
    this.seconds = seconds;
    this.fewest = fewest;
  }

  /** The unit that suits a time of about this length. */
  public static TimeScale of(double seconds) {
    TimeScale chosen = SECONDS;
    for (TimeScale scale : values()) {
      if (seconds != 0 && Math.abs(seconds) >= scale.fewest * scale.seconds) {
        chosen = scale;
      }
    }
    return chosen;
  }

  /** As it follows a number. */
  public String label() {
    return label;
  }

  public double fromSeconds(double value) {
    return value / seconds;
  }

  /** With so many significant digits, and the unit. */
  public String format(double value, int digits) {
    if (!Double.isFinite(value)) {
      return "unknown";
    }
    BigDecimal shown =
        new BigDecimal(fromSeconds(value), new MathContext(digits)).stripTrailingZeros();
    return (Math.abs(shown.scale()) > 12 ? shown.toString() : shown.toPlainString()) + " " + label;
  }
}
