package myrmex.report;

import java.util.Locale;

/** Figures that a log may not show. */
public final class Figures {
  public static final String UNKNOWN = "unknown";

  private Figures() {}

  /** Whole from 10 on, so that a column of them lines up. */
  public static String amount(double value) {
    if (!Double.isFinite(value)) {
      return UNKNOWN;
    }
    boolean whole = value >= 10 || value == Math.rint(value);
    return String.format(Locale.ROOT, whole ? "%,.0f" : value < 0.1 ? "%.1g" : "%.1f", value);
  }

  public static String percent(double share) {
    if (!Double.isFinite(share)) {
      return UNKNOWN;
    }
    if (share >= 0.995 && share < 0.999_999) {
      return "over 99%";
    }
    return share > 0 && share < 0.001
        ? "under 0.1%"
        : String.format(
            Locale.ROOT, share > 0 && share < 0.0995 ? "%.1f%%" : "%.0f%%", 100 * share);
  }

  public static String name(String name) {
    return name.isEmpty() ? "(not in the log)" : Words.name(name);
  }
}
