package myrmex.learning.sleep;

import java.util.Arrays;
import java.util.List;

/**
 * What has been submitted lately, as moving averages over several spans. Rates are for each server
 * of the room and each hour, so they do not depend on its size.
 */
public final class RecentDemand {
  private static final double[] SPANS_S = {180, 900, 3 * 3600, Arrivals.DAY_S};

  /** A rate below this is as good as none. */
  private static final double FAINT = 0.02;

  /** The names of the {@link #features}. */
  public static final List<String> NAMES =
      List.of(
          "jobs_3_min",
          "jobs_15_min",
          "jobs_3_h",
          "jobs_day",
          "servers_15_min",
          "servers_3_h",
          "day_sin",
          "day_cos",
          "weekend");

  private final int servers;
  private final double[] jobs = new double[SPANS_S.length];
  private final double[] asked = new double[SPANS_S.length];

  RecentDemand(int servers) {
    this.servers = servers;
  }

  /** The features after a long time at one rate of jobs. */
  public static float[] steady(double rate, double serversPerJob, long timeS) {
    RecentDemand demand = new RecentDemand(1);
    Arrays.fill(demand.jobs, rate);
    Arrays.fill(demand.asked, rate * serversPerJob);
    return demand.features(timeS);
  }

  /** Counts a job that was submitted so long ago, and asked for so many servers. */
  void add(double agoS, double serversAsked) {
    for (int span = 0; span < SPANS_S.length; span++) {
      double rate = StrictMath.exp(-agoS / SPANS_S[span]) * 3600 / SPANS_S[span] / servers;
      jobs[span] += rate;
      asked[span] += rate * serversAsked;
    }
  }

  void pass(double seconds) {
    for (int span = 0; span < SPANS_S.length; span++) {
      double decay = StrictMath.exp(-seconds / SPANS_S[span]);
      jobs[span] *= decay;
      asked[span] *= decay;
    }
  }

  /** Each is from about -2 to 2. The time is in seconds from 1970. */
  float[] features(long timeS) {
    double angle = 2 * Math.PI * Math.floorMod(timeS, Arrivals.DAY_S) / Arrivals.DAY_S;
    // 1970 began on a Thursday.
    long daysFromSaturday = Math.floorMod(Math.floorDiv(timeS, Arrivals.DAY_S) + 5, 7);
    return new float[] {
      scaled(jobs[0]),
      scaled(jobs[1]),
      scaled(jobs[2]),
      scaled(jobs[3]),
      scaled(asked[1]),
      scaled(asked[2]),
      (float) StrictMath.sin(angle),
      (float) StrictMath.cos(angle),
      daysFromSaturday < 2 ? 1 : 0
    };
  }

  /** A rate on the scale of the features. */
  public static float scaled(double rate) {
    return (float) (0.7 * StrictMath.log1p(rate / FAINT) - 1);
  }
}
