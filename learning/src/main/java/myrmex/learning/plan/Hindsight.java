package myrmex.learning.plan;

import myrmex.learning.sleep.Arrivals;
import myrmex.learning.sleep.Heat;
import myrmex.learning.sleep.Servers;
import myrmex.learning.sleep.SleepEpisode;

/** Records the supply and the fullness over an episode, to tell afterwards what each run met. */
public final class Hindsight implements SleepEpisode.Listener {
  private final double[] offsetSums;
  private final double[] fullnessSums;

  public Hindsight(Arrivals arrivals) {
    this.offsetSums = new double[stepOf(arrivals.endS()) + 1];
    this.fullnessSums = new double[offsetSums.length];
  }

  private static int stepOf(long timeS) {
    return (int) ((timeS + Arrivals.WARM_UP_S) / Heat.STEP_S);
  }

  @Override
  public void step(Servers servers) {
    int step = stepOf(servers.nowS());
    offsetSums[step + 1] = offsetSums[step] + servers.heat().offsetC();
    fullnessSums[step + 1] = fullnessSums[step] + servers.fullness();
  }

  /** Of a part that ran from a time, as far as the episode reached. */
  public Prospect of(int fromS, int seconds, double load) {
    int last = offsetSums.length - 1;
    int from = Math.min(last - 1, stepOf(fromS));
    int to = Math.min(last, stepOf((long) fromS + seconds) + 1);
    return new Prospect(
        seconds,
        load,
        (offsetSums[to] - offsetSums[from]) / (to - from),
        (fullnessSums[to] - fullnessSums[from]) / (to - from));
  }
}
