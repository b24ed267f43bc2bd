package myrmex.report.forecast;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import myrmex.learning.forecast.DirectForecaster;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.Method;
import myrmex.learning.forecast.evaluation.Backtest;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import myrmex.report.Words;
import myrmex.report.cluster.ShortCurves;
import org.jspecify.annotations.Nullable;

/**
 * What {@code predict} forecast, and its backtest.
 *
 * @param coverage null if the curves are too short for a backtest
 */
public record PredictResult(
    List<String> inputs,
    boolean synthetic,
    String metric,
    @Nullable Method defaultMethod,
    long points,
    long curves,
    long stepS,
    Tables tables,
    Settings settings,
    ShortCurves tooShort,
    List<Backtest.Horizon> horizons,
    @Nullable Double coverage,
    @Nullable String warning,
    @Nullable String note)
    implements Result {
  public static final String COMMAND = "predict";

  /** A coverage that is this far under the level brings a warning. */
  static final double COVERAGE_TOLERANCE = 0.1;

  private static final Set<Integer> SHOWN_HORIZONS = Set.of(1, 2, 3, 6, 12, 24, 48, 96, 288);

  /** The rows of each table. */
  public record Tables(long predictions) {}

  /** The options. */
  public record Settings(int horizon, double level, @Nullable Long since, @Nullable Long until) {}

  public static PredictResult of(
      List<String> inputs,
      boolean synthetic,
      Forecaster model,
      Backtest backtest,
      ShortCurves tooShort,
      Settings settings) {
    long points = backtest.curves() * settings.horizon();
    boolean tested = !backtest.horizons().isEmpty();
    return new PredictResult(
        inputs,
        synthetic,
        model.encoding().inputs().metric(),
        model.method(),
        points,
        backtest.curves(),
        model.encoding().stepSeconds(),
        new Tables(points),
        settings,
        tooShort,
        backtest.horizons(),
        tested ? backtest.coverage() : null,
        warningOn(model, backtest, settings),
        tested ? ForecastResult.noteOn(backtest.kinds()) : null);
  }

  private static @Nullable String warningOn(
      Forecaster model, Backtest backtest, Settings settings) {
    if (backtest.coverage() < settings.level() - COVERAGE_TOLERANCE) {
      return "the intervals are too narrow for these curves; train a model on curves like them";
    }
    return model instanceof DirectForecaster direct
            && settings.horizon() > direct.features().longestLead()
        ? "the model has seen no more than %s ahead; for more, train one on a longer history"
            .formatted(Words.count(direct.features().longestLead(), "step"))
        : null;
  }

  /** Such as "12 steps of 5 min". */
  String horizonInWords() {
    return Words.count(settings.horizon(), "step") + " of " + Words.duration((double) stepS);
  }

  @Override
  public String command() {
    return COMMAND;
  }

  @Override
  public void describe(ConsoleTable table) {
    table
        .synthetic(synthetic)
        .row("metric", metric)
        .row("method", defaultMethod == null ? null : defaultMethod.toString())
        .row("curves", curves);
    tooShort.describe(table);
    table.row(
        "forecasts", String.format(Locale.ROOT, "%,d, up to %s ahead", points, horizonInWords()));
    if (coverage == null) {
      table.row("backtest", "none: the curves are too short for one");
      return;
    }
    table.row("backtest", "on the last part of each curve");
    int furthest = horizons.get(horizons.size() - 1).horizon();
    for (Backtest.Horizon row : horizons) {
      if (SHOWN_HORIZONS.contains(row.horizon()) || row.horizon() == furthest) {
        table.row(
            "  " + row.horizon() + " ahead",
            String.format(
                Locale.ROOT,
                "error %s (persistence %s), coverage %.1f%%, n = %,d",
                Words.precise(row.mae()),
                Words.precise(row.persistenceMae()),
                100 * row.coverage(),
                row.points()));
      }
    }
    table
        .row(
            "coverage",
            String.format(
                Locale.ROOT,
                "%.1f%%, for intervals of %s%%",
                100 * coverage,
                Words.precise(100 * settings.level())))
        .row("warning", warning)
        .row("note", note);
  }
}
