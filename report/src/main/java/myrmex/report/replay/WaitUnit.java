package myrmex.report.replay;

import java.util.Locale;
import myrmex.core.TimeScale;
import myrmex.report.Figures;

/** The unit of the waits in a table, so that its rows compare at a glance. */
record WaitUnit(TimeScale scale) {
  private static final double LEAST_HOURS_S = 1800;

  static WaitUnit of(ReplayResult result) {
    double logged = result.logged().meanWaitS();
    double replayed = result.baseline().figures().meanWaitS();
    return of(logged > replayed ? logged : replayed);
  }

  static WaitUnit of(double typical) {
    return new WaitUnit(
        typical >= LEAST_HOURS_S
            ? TimeScale.HOURS
            : typical >= 60 ? TimeScale.MINUTES : TimeScale.SECONDS);
  }

  /** Without the unit. */
  String number(double seconds) {
    double value = scale.fromSeconds(seconds);
    if (!Double.isFinite(value)) {
      return Figures.UNKNOWN;
    }
    return value > 0 && value < 0.005
        ? "<0.01"
        : String.format(
            Locale.ROOT,
            value == 0 || value >= 100 ? "%,.0f" : value >= 10 ? "%.1f" : "%.2f",
            value);
  }

  /** A wait of under a tenth of the unit takes a smaller one. */
  String withUnit(double seconds) {
    if (scale != TimeScale.SECONDS && seconds > 0 && scale.fromSeconds(seconds) < 0.1) {
      return of(seconds).withUnit(seconds);
    }
    return number(seconds) + (Double.isFinite(seconds) ? " " + scale.label() : "");
  }
}
