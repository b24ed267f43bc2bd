package myrmex.learning.forecast;

import java.io.Serializable;
import java.util.List;
import myrmex.core.FormatVersion;
import myrmex.learning.ModelFile;
import myrmex.learning.forecast.features.Encoding;

/** Everything that is needed to forecast new curves. */
public sealed interface Forecaster extends Serializable
    permits DirectForecaster, RecursiveForecaster {
  /** How it is stored. */
  ModelFile<Forecaster> FILE =
      new ModelFile<>(
          version -> version == 1 ? RecursiveForecaster.class : DirectForecaster.class,
          FormatVersion.FORECASTER,
          "forecast");

  /** Takes a forecast from an origin in the past, the last known value, and the true value. */
  @FunctionalInterface
  interface BacktestSink {
    void accept(Forecast forecast, double last, double actual);
  }

  Encoding encoding();

  CurveSplitter splitter();

  /** The one that it forecasts with. */
  Method method();

  /**
   * Forecasts the steps after a curve's last point. Before that it forecasts from one origin in
   * every {@code horizon} points, and passes on each of those forecasts whose time has a point.
   *
   * @param first how many points the first of those origins knows; the curve's size for none
   * @param level the share of true values that the intervals are to hold
   */
  List<Forecast> predict(
      CurveSplitter.Split split, int first, int horizon, double level, BacktestSink sink);

  /** The same without a backtest. */
  default List<Forecast> ahead(CurveSplitter.Split split, int horizon, double level) {
    return predict(split, split.curve().size(), horizon, level, (forecast, last, actual) -> {});
  }
}
