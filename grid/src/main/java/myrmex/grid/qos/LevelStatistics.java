package myrmex.grid.qos;

import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;

/** The statistics of a resource's observed levels, which lie from 0 to 1. Entropies are in bits. */
final class LevelStatistics {
  private final double[] levels;
  private final int grades;
  private final double mean;
  private final double median;
  private final double variance;
  private final double entropy;
  private double lastSla = Double.NaN;
  private double lastEntropy;

  /** For an entropy, the levels fall into so many grades of one width. */
  LevelStatistics(double[] levels, int grades) {
    this.grades = grades;
    this.levels = levels;
    mean = StatUtils.mean(levels);
    median = StatUtils.percentile(levels, 50);
    variance = StatUtils.populationVariance(levels);
    entropy = entropyUpTo(Double.POSITIVE_INFINITY);
  }

  double mean() {
    return mean;
  }

  /** By both mean and median. Entropy alone would favour a resource that is steadily bad. */
  boolean meets(double sla) {
    return mean >= sla && median >= sla;
  }

  double variance() {
    return variance;
  }

  double entropy() {
    return entropy;
  }

  /** The entropy when all levels that meet the SLA count as one grade. */
  double entropyUpTo(double sla) {
    if (sla != lastSla) {
      int[] counts = new int[grades + 1];
      for (double level : levels) {
        counts[level >= sla ? grades : Math.min(grades - 1, (int) (level * grades))]++;
      }
      lastEntropy =
          Arrays.stream(counts)
                  .filter(count -> count > 0)
                  .mapToDouble(count -> (double) count / levels.length)
                  .map(share -> -share * StrictMath.log(share))
                  .sum()
              / StrictMath.log(2);
      lastSla = sla;
    }
    return lastEntropy;
  }
}
