package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import myrmex.core.CsvOutput;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.forecast.Forecast;

/** The errors by horizon, and the keys under which the tasks add them up. */
final class Backtest {
  private static final String KIND = "kind/";
  private static final double FAR_SHORT = 0.1;
  private static final Set<Integer> SHOWN = Set.of(1, 2, 3, 6, 12, 24, 48, 96, 288);

  /**
   * The forecasts of so many steps ahead.
   *
   * @param coverage the share of true values inside their intervals
   */
  record Horizon(
      int horizon,
      long points,
      double mae,
      double persistenceMae,
      double coverage,
      double meanWidth) {}

  private final NavigableMap<Integer, Horizon> horizons = new TreeMap<>();
  private final Map<String, Long> curves = new TreeMap<>();

  static String kindKey(String kind) {
    return KIND + kind;
  }

  /** On the map side: the figures of one forecast. */
  static void tally(
      Forecast forecast, double last, double actual, BiConsumer<String, double[]> add) {
    boolean covered = actual >= forecast.lower() && actual <= forecast.upper();
    add.accept(
        Integer.toString(forecast.horizon()),
        new double[] {
          1,
          Math.abs(forecast.value() - actual),
          Math.abs(last - actual),
          covered ? 1 : 0,
          forecast.upper() - forecast.lower()
        });
  }

  /** In the driver: the sums of one key. */
  void take(String key, double[] sums) {
    if (key.startsWith(KIND)) {
      curves.put(key.substring(KIND.length()), (long) sums[0]);
    } else {
      int horizon = Integer.parseInt(key);
      horizons.put(
          horizon,
          new Horizon(
              horizon,
              (long) sums[0],
              sums[1] / sums[0],
              sums[2] / sums[0],
              sums[3] / sums[0],
              sums[4] / sums[0]));
    }
  }

  /** How many were forecast. */
  long curves() {
    return curves.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Writes {@code horizons.csv}, and adds the same to the summary. */
  Summary report(Workspace workspace, Summary summary, double level) throws IOException {
    try (CsvOutput csv =
        workspace.createCsv(
            "horizons.csv",
            List.of("horizon", "points", "mae", "persistence_mae", "coverage", "mean_width"))) {
      horizons
          .values()
          .forEach(
              row ->
                  csv.row(
                      row.horizon(),
                      row.points(),
                      row.mae(),
                      row.persistenceMae(),
                      row.coverage(),
                      row.meanWidth()));
    }
    summary.put("horizons", horizons.values());
    if (horizons.isEmpty()) {
      return summary.show("backtest", "none: the curves are too short for one");
    }
    double coverage =
        horizons.values().stream().mapToDouble(row -> row.coverage() * row.points()).sum()
            / horizons.values().stream().mapToLong(Horizon::points).sum();
    summary.put("coverage", coverage).show("backtest", "on the last part of each curve");
    for (Horizon row : horizons.values()) {
      if (SHOWN.contains(row.horizon()) || row.horizon() == horizons.lastKey()) {
        summary.show(
            "  " + row.horizon() + " ahead",
            String.format(
                Locale.ROOT,
                "error %s (persistence %s), coverage %.1f%%, n = %,d",
                Summary.figure(row.mae()),
                Summary.figure(row.persistenceMae()),
                100 * row.coverage(),
                row.points()));
      }
    }
    summary.show(
        "coverage",
        String.format(
            Locale.ROOT,
            "%.1f%%, for intervals of %s%%",
            100 * coverage,
            Summary.figure(100 * level)));
    if (coverage < level - FAR_SHORT) {
      String warning =
          "the intervals are too narrow for these curves; train a model on curves like them";
      summary.remark("warning", warning);
    }
    return ForecastReport.noteKinds(summary, curves.keySet());
  }
}
