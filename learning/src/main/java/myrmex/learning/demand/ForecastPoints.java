package myrmex.learning.demand;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.commons.math3.special.Erf;
import org.jspecify.annotations.Nullable;

/** One metric's forecasts, by series and time. */
public final class ForecastPoints {
  /**
   * One forecast.
   *
   * @param lstm what the network alone forecasts
   * @param deviation of a normal error that has the same upper end of the interval
   */
  public record Point(double value, double lstm, double deviation) {}

  private final double deviationsToUpper;
  private final Map<String, NavigableMap<Long, Point>> bySeries = new HashMap<>();

  /** Without points yet, for intervals that hold this share of true values. */
  public ForecastPoints(double level) {
    deviationsToUpper = Math.sqrt(2) * Erf.erfInv(level);
  }

  public void add(String series, long time, double forecast, double upper, double lstm) {
    bySeries
        .computeIfAbsent(series, unused -> new TreeMap<>())
        .put(
            time,
            new Point(
                Math.max(0, forecast),
                Math.max(0, lstm),
                Math.max(0, upper - forecast) / deviationsToUpper));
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

  boolean lacks(String series) {
    return !bySeries.containsKey(series);
  }

  /** Outside a series' forecast, its nearest point holds. Null if it has none. */
  @Nullable Point at(String series, long time) {
    NavigableMap<Long, Point> points = bySeries.get(series);
    return points == null
        ? null
        : Objects.requireNonNullElse(points.floorEntry(time), points.firstEntry()).getValue();
  }
}
