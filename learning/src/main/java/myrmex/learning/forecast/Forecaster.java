package myrmex.learning.forecast;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import myrmex.core.Curve;
import myrmex.core.FormatVersion;
import myrmex.learning.Holdout;
import myrmex.learning.ModelFile;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.forecast.features.Encoding;

/**
 * Everything that is needed to forecast new curves.
 *
 * @param networks one for each cluster
 */
public record Forecaster(
    Encoding encoding,
    Holdout holdout,
    Clusters clusters,
    Lstm shared,
    List<Lstm> networks,
    Calibration calibration)
    implements Serializable {
  /** How it is stored. */
  public static final ModelFile<Forecaster> FILE =
      new ModelFile<>(Forecaster.class, FormatVersion.FORECASTER, "forecast");

  /** Takes a forecast from an origin in the past, the last known value, and the true value. */
  @FunctionalInterface
  public interface BacktestSink {
    void accept(Forecast forecast, double last, double actual);
  }

  public CurveSplitter splitter() {
    return new CurveSplitter(encoding.inputs(), holdout, clusters);
  }

  /**
   * Forecasts the steps after a curve's last point, test part included.
   *
   * @param level the share of true values that the intervals are to hold
   */
  public List<Forecast> ahead(CurveSplitter.Split split, int horizon, double level) {
    return forecasts(
        new RollingOrigin(
            encoding, networks.get(split.cluster()), split.curve(), split.curve().size()),
        horizon,
        level);
  }

  /**
   * Forecasts the test part from one origin in every {@code horizon}, and passes on each forecast
   * whose time has a point.
   */
  public void backtest(CurveSplitter.Split split, int horizon, double level, BacktestSink sink) {
    Curve curve = split.curve();
    // Curves start at different points, or a cycle could meet every horizon at one phase.
    int first =
        split.known()
            + Math.floorMod(
                curve.rank(0), Math.min(horizon, Math.max(1, curve.size() - split.known())));
    RollingOrigin origin = new RollingOrigin(encoding, networks.get(split.cluster()), curve, first);
    for (int known = first; known < curve.size(); known += horizon) {
      origin.advanceTo(known);
      for (Forecast forecast : forecasts(origin, Math.min(horizon, origin.stepsLeft()), level)) {
        int point = curve.pointAt(forecast.time());
        if (point >= 0) {
          sink.accept(forecast, curve.value(known - 1), curve.value(point));
        }
      }
    }
  }

  private List<Forecast> forecasts(RollingOrigin origin, int horizon, double level) {
    double[] values = origin.forecast(horizon, calibration.pull());
    List<Forecast> forecasts = new ArrayList<>();
    for (int step = 1; step <= horizon; step++) {
      double value = values[step - 1];
      double below = Math.min(0, calibration.quantile(step, (1 - level) / 2)) * origin.errorScale();
      double above = Math.max(0, calibration.quantile(step, (1 + level) / 2)) * origin.errorScale();
      forecasts.add(
          new Forecast(
              origin.timeOf(step),
              step,
              value,
              encoding.clamp(value + below, value),
              encoding.clamp(value + above, value)));
    }
    return forecasts;
  }
}
