package myrmex.report.forecast;

import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import myrmex.learning.forecast.Method;
import myrmex.report.ConsoleTable;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/** A {@link ForecastResult} in words, for the console and the report. */
record ForecastWords(ForecastResult result) {
  /** The errors that methods are judged by: the MASE if there is one. */
  Map<Method, Double> errors() {
    return result.mase().isEmpty() ? result.mae() : result.mase();
  }

  double errorOf(Method method) {
    return errors().getOrDefault(method, Double.NaN);
  }

  /** The method with the least error among those that use no network. */
  Method bestBaseline() {
    return errors().keySet().stream()
        .filter(Method::isBaseline)
        .min(Comparator.comparingDouble(this::errorOf))
        .orElse(Method.PERSISTENCE);
  }

  /** Such as "48 steps of 5 min". */
  String horizon() {
    return Words.count(result.settings().horizon(), "step")
        + " of "
        + Words.duration((double) result.stepS());
  }

  String defaultMethod() {
    return result.defaultMethod() == Method.BLEND
        ? "blend of lstm and gradient_boosting"
        : result.defaultMethod().toString();
  }

  @Nullable String warning() {
    return result.coverage() != null
            && result.coverage() < result.settings().level() - PredictResult.COVERAGE_TOLERANCE
        ? "the intervals were too narrow on the test part, so do not plan on them; a longer history helps"
        : null;
  }

  String verdict() {
    Method baseline = bestBaseline();
    return errorOf(Method.LSTM) < errorOf(baseline)
        ? String.format(
            Locale.ROOT,
            "lstm is %.1f%% under %s, the best of the simpler methods",
            100 * (1 - errorOf(Method.LSTM) / errorOf(baseline)),
            baseline)
        : "lstm does not beat " + baseline + " here";
  }

  static String of(ForecastResult.Waiting waiting) {
    return String.format(
        Locale.ROOT,
        "%,.0f now, and %,.0f expected on average; that forecast missed by %s in the test, and persistence by %s",
        waiting.now(),
        waiting.meanAhead(),
        Words.figure(waiting.windowMae().getOrDefault(Method.DEFAULT, Double.NaN)),
        Words.figure(waiting.windowMae().getOrDefault(Method.PERSISTENCE, Double.NaN)));
  }

  /** A share with its sign, such as "+1.2%"; a dash if it is unknown. */
  static String gain(@Nullable Double share) {
    return share == null || share.isNaN()
        ? "-"
        : String.format(Locale.ROOT, "%+.1f%%", 100 * share);
  }

  void describe(ConsoleTable table) {
    table
        .synthetic(result.synthetic())
        .row("metric", result.metric())
        .row(
            "curves",
            String.format(
                Locale.ROOT,
                "%,d, in %s",
                result.curves(),
                Words.count(result.clusters().size(), "cluster")));
    result.tooShort().describe(table);
    table
        .row("went on from", result.settings().from())
        .row("horizon", horizon())
        .row("test points", result.points())
        .row(
            "errors",
            "MASE over the horizon; mean absolute error "
                + (result.settings().testFrom() == null ? "one step ahead" : "over the horizon"));
    result.mae().forEach((method, mae) -> table.row("  " + method, errorsOf(method, mae)));
    table.row("default", defaultMethod() + ", chosen on the validation part");
    describeIntervals(table);
    if (result.clusters().size() > 1 && !result.mase().isEmpty()) {
      table.row(
          "gain of clusters", gain(ForecastResult.gainOf(result.mase())) + " over lstm_shared");
      for (ForecastResult.ClusterScore cluster : result.clusters()) {
        table.row(
            "  cluster " + cluster.cluster(),
            gain(cluster.gain())
                + " on "
                + Words.count(cluster.curves(), "curve")
                + (cluster.behaviour() == null ? "" : ": " + cluster.behaviour()));
      }
    }
    table.row("verdict", verdict());
    table.row("waiting cores", result.waiting() == null ? null : of(result.waiting()));
    if (result.capacity() != null) {
      result.capacity().describe(table);
    }
    table.row("warning", warning()).row("note", result.note());
  }

  private String errorsOf(Method method, double mae) {
    Double mase = result.mase().get(method);
    return String.format(
        Locale.ROOT, "%-8s %s", mase == null ? "-" : Words.precise(mase), Words.precise(mae));
  }

  private void describeIntervals(ConsoleTable table) {
    if (result.coverage() != null) {
      table.row(
          "coverage",
          String.format(
              Locale.ROOT,
              "%.1f%%, for intervals of %s%%: %.1f%% at the first horizon, %.1f%% at the last",
              100 * result.coverage(),
              Words.precise(100 * result.settings().level()),
              100 * result.horizons().get(0).coverage(),
              100 * result.horizons().get(result.horizons().size() - 1).coverage()));
    }
    table.row(
        "quantile loss",
        result.quantileLoss() == null ? null : Words.precise(result.quantileLoss()));
  }
}
