package myrmex.colony.risk;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A forecaster's loads for some steps, laid out as a {@link History}'s are. Where it has none of a
 * metric of a series, the values are NaN, and the past peak stands in.
 *
 * @param deviations the standard deviation of each value's error
 */
public record Forecast(long[] times, List<double[]> values, List<double[]> deviations) {
  /** Consecutive steps are merged into at most so many scenarios. */
  private static final int MOST_SCENARIOS = 24;

  /**
   * Of some of the series.
   *
   * @param past of those series, up to the forecast's start
   */
  Scenarios scenarios(int[] series, History past) {
    int size = Math.min(MOST_SCENARIOS, times.length);
    int[] starts = new int[size + 1];
    Arrays.setAll(starts, block -> block * times.length / size);
    double[] weights = new double[size];
    Arrays.setAll(weights, block -> (double) (starts[block + 1] - starts[block]) / times.length);
    List<double[]> means = new ArrayList<>();
    List<double[]> variances = new ArrayList<>();
    for (int one = 0; one < series.length; one++) {
      double[] own = values.get(series[one]);
      double[] mean = new double[past.metrics() * size];
      double[] variance = new double[mean.length];
      for (int place = 0; place < mean.length; place++) {
        int from = place / size * times.length + starts[place % size];
        int length = starts[place % size + 1] - starts[place % size];
        mean[place] = StatUtils.mean(own, from, length);
        if (Double.isNaN(mean[place])) {
          mean[place] = past.peak(one, place / size);
        } else {
          variance[place] =
              StatUtils.populationVariance(own, from, length)
                  + StatUtils.sumSq(deviations.get(series[one]), from, length) / length;
        }
      }
      means.add(mean);
      variances.add(variance);
    }
    return new Scenarios(weights, means, variances);
  }

  /** Whether it has any value of a series. */
  boolean has(int one) {
    return Arrays.stream(values.get(one)).anyMatch(Double::isFinite);
  }
}
