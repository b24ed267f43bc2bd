package myrmex.queue.policy;

import it.unimi.dsi.fastutil.doubles.Double2LongMap;
import java.util.Arrays;
import myrmex.colony.order.FreeCores;

/** Works out when the running jobs will free their cores. */
final class Outlook {
  private Outlook() {}

  /**
   * If each runs for as long as it asked. It looks no further than until so many cores are free.
   */
  static FreeCores byRequests(Cluster cluster, long wanted) {
    FreeCores free = new FreeCores();
    free.reset(cluster.freeCores());
    double lastS = 0;
    for (RunningJob running : cluster.running()) {
      double leftS = running.requestLeftS(cluster.nowS());
      if (leftS > lastS && free.inTheEnd() >= wanted) {
        break;
      }
      free.release(leftS, running.job().cores());
      lastS = leftS;
    }
    return free;
  }

  /** From the cores that are freed in so many seconds. */
  static FreeCores of(Cluster cluster, Double2LongMap releases) {
    FreeCores free = new FreeCores();
    free.reset(cluster.freeCores());
    double[] times = releases.keySet().toDoubleArray();
    Arrays.sort(times);
    for (double inS : times) {
      free.release(inS, releases.get(inS));
    }
    return free;
  }
}
