package myrmex.learning.sleep;

import java.util.Comparator;
import java.util.List;

/** What a policy knows of the demand at each tick of an episode. It uses earlier arrivals only. */
public final class Outlook {
  private final float[][] recent;
  private final float[] forecast;

  public Outlook(Site site, Arrivals arrivals, DemandForecast model) {
    this.recent = recentDemand(site, arrivals);
    this.forecast = new float[recent.length];
    for (int tick = 0; tick < recent.length; tick++) {
      forecast[tick] = (float) model.rate(recent[tick]);
    }
  }

  /**
   * The {@link RecentDemand#features} at each tick. The jobs that start the warm-up are old, and do
   * not count.
   */
  static float[][] recentDemand(Site site, Arrivals arrivals) {
    float[][] features = new float[tickOf(arrivals.endS()) + 1][];
    RecentDemand demand = new RecentDemand(site.servers());
    List<Job> jobs =
        arrivals.jobs().stream().sorted(Comparator.comparingInt(Job::arrivalS)).toList();
    int next = 0;
    for (int tick = 0; tick < features.length; tick++) {
      int nowS = tick * Controller.TICK_S - Arrivals.WARM_UP_S;
      demand.pass(Controller.TICK_S);
      for (; next < jobs.size() && jobs.get(next).arrivalS() <= nowS; next++) {
        if (tick > 0) {
          Job job = jobs.get(next);
          demand.add(nowS - job.arrivalS(), (double) job.cores() / site.coresPerServer());
        }
      }
      features[tick] = demand.features(arrivals.logTimeS(nowS));
    }
    return features;
  }

  /** The latest tick up to a time, counted from the start of the warm-up. */
  public static int tickOf(int timeS) {
    return (timeS + Arrivals.WARM_UP_S) / Controller.TICK_S;
  }

  /** The {@link RecentDemand#features}. */
  public float[] recent(int timeS) {
    return recent[tickOf(timeS)];
  }

  /** The {@link DemandForecast#rate}. */
  public double forecast(int timeS) {
    return forecast[tickOf(timeS)];
  }
}
