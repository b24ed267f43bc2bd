package myrmex.learning.forecast;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import myrmex.core.Curve;
import myrmex.learning.forecast.features.Encoding;
import myrmex.learning.forecast.features.Features;
import myrmex.learning.forecast.features.OriginReader;

/**
 * A model that forecasts each step ahead directly from the known points.
 *
 * @param networks those of the clusters that do better with one of their own
 * @param fullyTrainedOn the points of the shared set at the last training that was not a short one
 */
public record DirectForecaster(
    Features features,
    CurveSplitter splitter,
    Network shared,
    Map<Integer, Network> networks,
    Baselines baselines,
    Choice choice,
    Intervals intervals,
    long fullyTrainedOn)
    implements Forecaster {
  /**
   * What validation chose.
   *
   * @param method the default
   * @param lstmShares the network's weight in the blend, for each of the {@link LeadRanges}
   */
  public record Choice(Method method, List<Double> lstmShares) implements Serializable {
    public double lstmShareAt(long lead) {
      return LeadRanges.entryFor(lead, lstmShares);
    }
  }

  /** The same networks and baselines, with what validation has found. */
  public DirectForecaster with(Choice chosen, Intervals calibrated) {
    return new DirectForecaster(
        features, splitter, shared, networks, baselines, chosen, calibrated, fullyTrainedOn);
  }

  @Override
  public Encoding encoding() {
    return features.encoding();
  }

  @Override
  public Method method() {
    return choice.method();
  }

  @Override
  public List<Forecast> predict(
      CurveSplitter.Split split, int first, int horizon, double level, BacktestSink sink) {
    Curve curve = split.curve();
    // The outlook is read from the same start whatever the backtest, which shares it if it can.
    int usual = Math.max(1, curve.size() - OriginReader.WARM_UP / 2);
    CurveForecasts outlook = new CurveForecasts(this, split, usual);
    CurveForecasts backtest = first >= usual ? outlook : new CurveForecasts(this, split, first);
    for (int known = first; known < curve.size(); known += horizon) {
      long last = curve.times()[known - 1];
      backtest.moveTo(known, last + curve.stepSeconds());
      long end = last + horizon * curve.stepSeconds();
      for (int point = known; point < curve.size() && curve.times()[point] <= end; point++) {
        sink.accept(
            backtest.at(curve.times()[point]).forecast(level),
            curve.value(known - 1),
            curve.value(point));
      }
    }
    outlook.moveTo(curve.size(), curve.lastTime() + curve.stepSeconds());
    List<Forecast> forecasts = new ArrayList<>();
    for (int step = 1; step <= horizon; step++) {
      forecasts.add(outlook.at(curve.lastTime() + step * curve.stepSeconds()).forecast(level));
    }
    return forecasts;
  }
}
