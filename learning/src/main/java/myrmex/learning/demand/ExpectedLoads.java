package myrmex.learning.demand;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What forecasts expect from the end of the known curves to the end of the shortest forecast.
 *
 * @param forecasts by metric. A metric without one is taken at its past peak.
 */
public record ExpectedLoads(
    KnownLoads known, Map<String, ForecastEstimator> forecasts, PlanningWindow window) {
  public static ExpectedLoads of(KnownLoads known, Map<String, ForecastEstimator> forecasts) {
    long until =
        forecasts.values().stream().mapToLong(ForecastEstimator::lastTime).min().orElseThrow();
    return new ExpectedLoads(
        known, forecasts, PlanningWindow.of(known.curves(), known.lastTime(), until));
  }

  /** With the headroom for this risk. */
  public Loads at(double risk) {
    List<Estimator> byMetric = new ArrayList<>();
    for (String metric : known.metrics()) {
      Estimator forecast = forecasts.get(metric);
      byMetric.add(forecast == null ? Baselines::pastPeak : forecast);
    }
    return window.estimate(byMetric, window.times(), risk);
  }

  public long secondsAhead() {
    return window.times()[window.times().length - 1] - known.lastTime();
  }

  public List<String> metricsAtPastPeak() {
    return known.metrics().stream().filter(metric -> !forecasts.containsKey(metric)).toList();
  }

  /** How many active series some forecast lacks. */
  public long seriesAtPastPeak() {
    return window.active().stream()
        .filter(past -> forecasts.values().stream().anyMatch(forecast -> forecast.lacks(past)))
        .count();
  }
}
