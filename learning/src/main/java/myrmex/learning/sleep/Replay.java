package myrmex.learning.sleep;

/** One episode's jobs, with what every policy shares: the outlook, and the run of round-robin. */
public final class Replay {
  private final Arrivals arrivals;
  private final Outlook outlook;
  private final Outcome baseline;
  private final double[] hotHours;

  public Replay(Site site, Arrivals arrivals, DemandForecast forecast) {
    double[] sums = new double[arrivals.endS() / Heat.STEP_S + 1];
    this.arrivals = arrivals;
    this.outlook = new Outlook(site, arrivals, forecast);
    this.hotHours = sums;
    this.baseline =
        SleepEpisode.run(
            site,
            arrivals,
            new RoundRobin(site),
            new SleepEpisode.Listener() {
              @Override
              public void step(Servers servers) {
                int step = servers.nowS() / Heat.STEP_S;
                if (step > 0) {
                  sums[step] =
                      sums[step - 1] + servers.heat().hotSpots() * (double) Heat.STEP_S / 3600;
                }
              }
            });
  }

  public Arrivals arrivals() {
    return arrivals;
  }

  public Outlook outlook() {
    return outlook;
  }

  public Outcome baseline() {
    return baseline;
  }

  /** Round-robin's hot-spot hours from time 0 up to a step, which no later job affects. */
  double baselineHotHours(int timeS) {
    return hotHours[timeS / Heat.STEP_S];
  }
}
