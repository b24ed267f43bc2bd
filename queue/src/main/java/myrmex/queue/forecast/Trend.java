package myrmex.queue.forecast;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.List;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A Theil-Sen line through the weeks' running cores, with its 90% confidence band.
 *
 * @param centreS the mean time of the weeks
 * @param cores the line's height there
 */
public record Trend(
    double centreS, double cores, double coresMargin, double coresPerWeek, double perWeekMargin) {
  private static final double LEVEL = 0.9;

  /** A band needs a degree of freedom, after the two of the line. */
  private static final double LEAST_EFFECTIVE_WEEKS = 3;

  /** Takes at least five weeks, the oldest first. */
  static Trend of(List<Week> weeks) {
    int n = weeks.size();
    double centreS = weeks.stream().mapToLong(Week::middleS).average().orElseThrow();
    double[] x = weeks.stream().mapToDouble(w -> (w.middleS() - centreS) / Week.SECONDS).toArray();
    double[] y = weeks.stream().mapToDouble(Week::runningCores).toArray();
    DoubleArrayList slopes = new DoubleArrayList();
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < i; j++) {
        slopes.add((y[i] - y[j]) / (x[i] - x[j]));
      }
    }
    double slope = StatUtils.percentile(slopes.toDoubleArray(), 50);
    double[] level = new double[n];
    for (int i = 0; i < n; i++) {
      level[i] = y[i] - slope * x[i];
    }

    // Busy weeks come in spells, so n of them tell as much as n (1 - r) / (1 + r) independent ones.
    double r = autocorrelation(level);
    double effective = Math.max(LEAST_EFFECTIVE_WEEKS, n * (1 - r) / (1 + r));
    double t = new TDistribution(null, effective - 2).inverseCumulativeProbability((1 + LEVEL) / 2);
    double spread = t * Math.sqrt(StatUtils.variance(level) * (n - 1) / (effective - 2));
    return new Trend(
        centreS,
        StatUtils.percentile(level, 50),
        spread / Math.sqrt(n),
        slope,
        spread / Math.sqrt(StatUtils.sumSq(x)));
  }

  /** At lag 1, and at least 0. Removing a line lowers it by about (2 + 4r) / n, which is undone. */
  private static double autocorrelation(double[] values) {
    double mean = StatUtils.mean(values);
    double products = 0;
    for (int i = 1; i < values.length; i++) {
      products += (values[i] - mean) * (values[i - 1] - mean);
    }
    double squares = StatUtils.variance(values) * (values.length - 1);
    double seen = squares > 0 ? products / squares : 0;
    return Math.max(0, (values.length * seen + 2) / (values.length - 4));
  }

  public double at(double timeS) {
    return cores + coresPerWeek * (timeS - centreS) / Week.SECONDS;
  }

  /** Half of the band's width. */
  public double marginAt(double timeS) {
    return Math.hypot(coresMargin, perWeekMargin * (timeS - centreS) / Week.SECONDS);
  }

  boolean rises() {
    return coresPerWeek > perWeekMargin;
  }
}
