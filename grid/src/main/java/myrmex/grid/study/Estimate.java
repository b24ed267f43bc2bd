package myrmex.grid.study;

import java.util.Arrays;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * A mean over repetitions.
 *
 * @param margin half the width of its 95% confidence interval, by Student's t; NaN for one
 *     repetition
 */
public record Estimate(double mean, double margin) {
  /** Samples that are NaN do not count. */
  public static Estimate of(double... samples) {
    SummaryStatistics sums = new SummaryStatistics();
    Arrays.stream(samples).filter(sample -> !Double.isNaN(sample)).forEach(sums::addValue);
    long count = sums.getN();
    return new Estimate(
        sums.getMean(),
        count < 2
            ? Double.NaN
            : new TDistribution(null, count - 1.0).inverseCumulativeProbability(0.975)
                * sums.getStandardDeviation()
                / Math.sqrt((double) count));
  }
}
