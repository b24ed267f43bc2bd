package myrmex.learning.forecast.evaluation;

import java.io.IOException;
import myrmex.core.Curve;
import myrmex.learning.Tally;
import myrmex.learning.forecast.CurveForecasts;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.DirectForecaster;
import myrmex.learning.forecast.Forecast;

/**
 * Forecasts a curve's test part in consecutive windows, each from all the points before it. Where
 * the test part is a share of the curve, each of its points is also forecast one step ahead.
 *
 * @param horizon the steps of a window
 * @param level the share of true values that the intervals are to hold
 */
public record TestRun(DirectForecaster model, int horizon, double level) {
  /** Takes the forecasts one step ahead, or those of the windows if there are no such. */
  @FunctionalInterface
  public interface Sink {
    /** Each method's forecast can be asked for until the call returns. */
    void accept(CurveForecasts forecasts, Forecast forecast, double actual) throws IOException;
  }

  /**
   * Adds a curve's {@link Scores} to a tally. A window needs some points before it.
   *
   * @return whether anything was scored
   */
  public boolean run(CurveSplitter.Split split, Tally<Scores.Key> tally, Sink sink)
      throws IOException {
    Curve curve = split.curve();
    int first = Math.max(CurveSplitter.FEWEST_POINTS, split.known());
    if (first >= curve.size()) {
      return false;
    }
    long[] times = curve.times();
    long length = horizon * curve.stepSeconds();
    Long from = model.splitter().testFrom();
    long start =
        from == null ? times[first] : from + Math.floorMod(times[0] - from, curve.stepSeconds());
    Scores.OfCurve scores = new Scores.OfCurve(split, tally);
    CurveForecasts forecasts = new CurveForecasts(model, split, first);
    for (int point = first; point < times.length; point++) {
      long window = times[point] - (times[point] - start) % length;
      if (times[point - 1] < window) {
        forecasts.moveTo(point, window);
        for (int later = point; later < times.length && times[later] < window + length; later++) {
          Forecast forecast = forecasts.at(times[later]).forecast(level);
          scores.addOfWindow(forecasts, forecast, curve.value(later));
          if (from != null) {
            scores.addPrediction(forecasts, curve.value(later));
            sink.accept(forecasts, forecast, curve.value(later));
          }
        }
      }
      if (from == null) {
        forecasts.moveTo(point, times[point]);
        Forecast forecast = forecasts.at(times[point]).forecast(level);
        scores.addPrediction(forecasts, curve.value(point));
        sink.accept(forecasts, forecast, curve.value(point));
      }
    }
    return scores.finish();
  }
}
