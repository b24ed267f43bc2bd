package myrmex.learning.forecast;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import myrmex.core.Curve;
import myrmex.learning.Holdout;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.forecast.features.Encoding;

/**
 * A model of format version 1. Its networks forecast one step, which is fed back for the next.
 *
 * @param networks one for each cluster
 */
public record RecursiveForecaster(
    Encoding encoding,
    Holdout holdout,
    Clusters clusters,
    Lstm shared,
    List<Lstm> networks,
    Calibration calibration)
    implements Forecaster {
  /**
   * What was measured on the validation part.
   *
   * @param pull the share by which each step is shrunk toward the curve's recent level
   * @param quantiles for 1, 2 and more steps ahead, the errors at even shares from 0 to 1, in units
   *     of each curve's recent error
   */
  public record Calibration(double pull, List<float[]> quantiles) implements Serializable {
    /** Past the last horizon that was measured, it grows as a random walk's would. */
    double quantile(int step, double share) {
      int measured = Math.min(step, quantiles.size());
      return Intervals.between(quantiles.get(measured - 1), share)
          * Math.sqrt((double) step / measured);
    }
  }

  @Override
  public CurveSplitter splitter() {
    return new CurveSplitter(encoding.inputs(), holdout, null, clusters);
  }

  @Override
  public Method method() {
    return Method.LSTM;
  }

  @Override
  public List<Forecast> predict(
      CurveSplitter.Split split, int first, int horizon, double level, BacktestSink sink) {
    Curve curve = split.curve();
    Lstm network = networks.get(split.cluster());
    if (first < curve.size()) {
      RollingOrigin origin = new RollingOrigin(encoding, network, curve, first);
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
    return forecasts(new RollingOrigin(encoding, network, curve, curve.size()), horizon, level);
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
              encoding.clamp(value + above, value),
              value));
    }
    return forecasts;
  }
}
