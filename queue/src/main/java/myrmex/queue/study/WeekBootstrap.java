package myrmex.queue.study;

import java.io.Serializable;
import java.util.Arrays;
import myrmex.core.event.RandomStream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.jspecify.annotations.Nullable;

/**
 * A circular block bootstrap over a log's weeks. A backlog outlasts a week, so weeks are drawn in
 * runs. All figures use the same draws, which pairs them.
 */
public final class WeekBootstrap implements Serializable {
  /** With fewer weeks there is no interval. */
  public static final int LEAST_WEEKS = 4;

  private static final long serialVersionUID = 1L;
  private static final int RESAMPLES = 1000;

  /** How often each week is in each resample. */
  private final byte[][] draws;

  /** The share of the resamples that lies beyond each end, by the number of weeks with jobs. */
  private final double[] tails;

  WeekBootstrap(int weeks, long seed) {
    draws = new byte[weeks][RESAMPLES];
    int run = (int) Math.cbrt(weeks);
    RandomStream random = new RandomStream(seed, "weeks", 0);
    for (int resample = 0; resample < RESAMPLES; resample++) {
      int week = 0;
      for (int drawn = 0; drawn < weeks; drawn++) {
        week = drawn % run == 0 ? random.nextInt(weeks) : (week + 1) % weeks;
        draws[week][resample]++;
      }
    }
    tails = new double[weeks + 1];
    Arrays.setAll(tails, own -> tailOf(Math.max(LEAST_WEEKS, own / run)));
  }

  /** Plain percentiles are too narrow for few samples, so they are widened to Student's t. */
  private static double tailOf(int samples) {
    double t = new TDistribution(null, samples - 1).inverseCumulativeProbability(0.025);
    return new NormalDistribution(null, 0, 1)
        .cumulativeProbability(t * Math.sqrt(samples / (samples - 1.0)));
  }

  /** For the mean over all jobs, from each week's sum and its number of jobs. */
  @Nullable Interval ofMean(double[] sums, double[] jobs) {
    return intervalOf(means(sums, jobs), jobs);
  }

  /** The change from the second mean to the first. */
  Change change(double[] sums, double[] jobs, double[] baseSums, double[] baseJobs) {
    double[] means = means(sums, jobs);
    double[] baseMeans = means(baseSums, baseJobs);
    Arrays.setAll(means, resample -> shareOf(means[resample], baseMeans[resample]));
    double share = shareOf(meanOf(sums, jobs), meanOf(baseSums, baseJobs));
    return new Change(share, Double.isFinite(share) ? intervalOf(means, jobs) : null);
  }

  private static double shareOf(double mean, double base) {
    return mean == base ? 0 : mean / base - 1;
  }

  static double meanOf(double[] sums, double[] jobs) {
    return Arrays.stream(sums).sum() / Arrays.stream(jobs).sum();
  }

  private double[] means(double[] sums, double[] jobs) {
    double[] totals = new double[RESAMPLES];
    double[] counts = new double[RESAMPLES];
    for (int week = 0; week < draws.length; week++) {
      for (int resample = 0; jobs[week] > 0 && resample < RESAMPLES; resample++) {
        totals[resample] += draws[week][resample] * sums[week];
        counts[resample] += draws[week][resample] * jobs[week];
      }
    }
    Arrays.setAll(totals, resample -> totals[resample] / counts[resample]);
    return totals;
  }

  private @Nullable Interval intervalOf(double[] resampled, double[] jobs) {
    int weeks = (int) Arrays.stream(jobs).filter(count -> count > 0).count();
    if (weeks < LEAST_WEEKS) {
      return null;
    }
    double[] known = Arrays.stream(resampled).filter(value -> !Double.isNaN(value)).toArray();
    Arrays.sort(known);
    int beyond = (int) (tails[weeks] * known.length);
    return new Interval(known[beyond], known[known.length - 1 - beyond]);
  }
}
