package myrmex.queue.policy;

import myrmex.colony.order.FreeCores;

/** Works out when the running jobs will free their cores. */
final class Outlook {
  private Outlook() {}

  /**
   * If each runs for as long as it asked. It looks no further than until so many cores are free.
   */
  static FreeCores byRequests(Cluster cluster, long wanted) {
    FreeCores free = new FreeCores(cluster.freeCores());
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
}
