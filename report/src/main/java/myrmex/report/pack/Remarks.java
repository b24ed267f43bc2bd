package myrmex.report.pack;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import myrmex.learning.demand.PlanningWindow;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/** Sentences that several results have. Each is null if there is nothing to say. */
public final class Remarks {
  /** The basis of a result without curves. */
  public static final String SIZES = "the provisioned sizes";

  private static final int MOST_NAMED = 5;

  private Remarks() {}

  /** The first few, and how many more there are. */
  static String some(List<String> names) {
    return names.stream().limit(MOST_NAMED).map(Words::name).collect(Collectors.joining(", "))
        + (names.size() > MOST_NAMED
            ? " and " + Words.figure(names.size() - MOST_NAMED) + " more"
            : "");
  }

  static @Nullable String types(@Nullable Map<String, Integer> counts) {
    return counts == null
        ? null
        : some(
            counts.entrySet().stream()
                .map(type -> Words.figure(type.getValue()) + " " + type.getKey())
                .toList());
  }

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
