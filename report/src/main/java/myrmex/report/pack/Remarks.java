package myrmex.report.pack;

import java.util.Locale;
import myrmex.learning.demand.PlanningWindow;
import org.jspecify.annotations.Nullable;

/** Sentences that both results have. Each is null if there is nothing to say. */
final class Remarks {
  private Remarks() {}

  static @Nullable String gaps(long steps, long series) {
    return steps == 0
        ? null
        : String.format(
            Locale.ROOT,
            "%,d steps in %,d series, each taken at the larger value beside it",
            steps,
            series);
  }

  static @Nullable String ended(PlanningWindow window) {
    return window.ended().isEmpty()
        ? null
        : window.ended().size()
            + " series, which ended.csv names, had no point for over a day and got no place";
  }
}
