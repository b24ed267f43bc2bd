package myrmex.learning.demand;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import myrmex.core.Curve;
import org.apache.commons.math3.stat.StatUtils;

/**
 * What forecasts expect at some times.
 *
 * @param forecasts by metric; not each of the {@code metrics} need have one
 */
public record ExpectedLoads(
    List<String> metrics, Map<String, ForecastPoints> forecasts, long[] times) {
  /**
   * A row for each of these series, laid out as {@link Loads} are. It is NaN without a forecast.
   */
  public List<double[]> rows(List<String> series, ToDoubleFunction<ForecastPoints.Point> figure) {
    return series.stream()
        .map(
            name -> {
              double[] row = new double[metrics.size() * times.length];
              Arrays.setAll(
                  row,
                  place -> {
                    ForecastPoints points = forecasts.get(metrics.get(place / times.length));
                    ForecastPoints.Point point =
                        points == null ? null : points.at(name, times[place % times.length]);
                    return point == null ? Double.NaN : figure.applyAsDouble(point);
                  });
              return row;
            })
        .toList();
  }

  /** The forecasts of these series. Without one, a series' past peak stands in. */
  public Loads loads(List<Curve> pasts) {
    List<String> series = pasts.stream().map(Curve::name).toList();
    List<double[]> rows = rows(series, ForecastPoints.Point::value);
    for (int one = 0; one < rows.size(); one++) {
      double[] row = rows.get(one);
      double[] peaks = Arrays.stream(pasts.get(one).values()).mapToDouble(StatUtils::max).toArray();
      IntStream.range(0, row.length)
          .filter(place -> Double.isNaN(row[place]))
          .forEach(place -> row[place] = peaks[place / times.length]);
    }
    return new Loads(series, times, rows);
  }

  public List<String> metricsAtPastPeak() {
    return metrics.stream().filter(metric -> !forecasts.containsKey(metric)).toList();
  }

  /** How many of these series some forecast lacks. */
  public long seriesAtPastPeak(List<Curve> series) {
    return series.stream()
        .filter(past -> forecasts.values().stream().anyMatch(one -> one.lacks(past.name())))
        .count();
  }
}
