package myrmex.learning.demand;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import myrmex.core.Curve;

/**
 * A forecast, with headroom from its interval as for normal errors: forecast + (upper - forecast) *
 * z(risk) / z((1 - level) / 2). A series that it lacks is given its past peak.
 */
public final class ForecastEstimator implements Estimator {
  private record Point(double forecast, double upper, double lstm) {}

  private final double level;
  private final Map<String, NavigableMap<Long, Point>> bySeries = new HashMap<>();

  /** Without points yet, for intervals that hold this share of true values. */
  public ForecastEstimator(double level) {
    this.level = level;
  }

  public void add(String series, long time, double forecast, double upper, double lstm) {
    bySeries
        .computeIfAbsent(series, unused -> new TreeMap<>())
        .put(time, new Point(forecast, upper, lstm));
  }

  /** The network's own forecasts, with the same headroom. */
  ForecastEstimator ofLstm() {
    ForecastEstimator own = new ForecastEstimator(level);
    bySeries.forEach(
        (series, points) ->
            points.forEach(
                (time, point) ->
                    own.add(
                        series,
                        time,
                        point.lstm,
                        point.upper + point.lstm - point.forecast,
                        point.lstm)));
    return own;
  }

  public boolean isEmpty() {
    return bySeries.isEmpty();
  }

  public long firstTime() {
    return bySeries.values().stream().mapToLong(NavigableMap::firstKey).min().orElseThrow();
  }

  public long lastTime() {
    return bySeries.values().stream().mapToLong(NavigableMap::lastKey).max().orElseThrow();
  }

  boolean lacks(Curve series) {
    return !bySeries.containsKey(series.name());
  }

  /** Outside a series' forecast, its nearest point holds. */
  @Override
  public double[] estimate(Curve past, long[] times, double risk) {
    NavigableMap<Long, Point> points = bySeries.get(past.name());
    if (points == null) {
      return Baselines.pastPeak(past, times, risk);
    }
    double share = Baselines.z(risk) / Baselines.z((1 - level) / 2);
    return Arrays.stream(times)
        .mapToObj(
            time ->
                Objects.requireNonNullElse(points.floorEntry(time), points.firstEntry()).getValue())
        .mapToDouble(point -> point.forecast + share * (point.upper - point.forecast))
        .toArray();
  }
}
