package myrmex.learning.sleep;

import java.util.BitSet;

/**
 * Ways to pick servers by their rank, which several policies share. A search gives -1 if it finds
 * none.
 */
public final class Choices {
  private Choices() {}

  /**
   * As Slurm does with weights: the best that has room and is awake, or else the best that sleeps.
   */
  public static int firstAwake(Servers servers, int cores) {
    int best = servers.idle().nextSetBit(0);
    for (int left = cores; left < servers.site().coresPerServer(); left++) {
      int first = servers.withFreeCores(left).nextSetBit(0);
      best = first >= 0 && (best < 0 || first < best) ? first : best;
    }
    return best >= 0 ? best : empty(servers);
  }

  /** The server in use that the cores fill best, or else an {@link #empty} one. */
  static int tightest(Servers servers, int cores) {
    for (int left = cores; left < servers.site().coresPerServer(); left++) {
      if (!servers.withFreeCores(left).isEmpty()) {
        return servers.withFreeCores(left).nextSetBit(0);
      }
    }
    return empty(servers);
  }

  /** The best that is idle, or else the next to be ready, or else the best that sleeps. */
  private static int empty(Servers servers) {
    if (!servers.idle().isEmpty()) {
      return servers.idle().nextSetBit(0);
    }
    return servers.waking().isEmpty() ? servers.asleep().nextSetBit(0) : nextReady(servers);
  }

  /** Among those that are waking and hold nothing. */
  public static int nextReady(Servers servers) {
    BitSet waking = servers.waking();
    int best = waking.nextSetBit(0);
    for (int server = best; server >= 0; server = waking.nextSetBit(server + 1)) {
      best = servers.readyS(server) < servers.readyS(best) ? server : best;
    }
    return best;
  }

  /** Wakes the best servers, until there are so many spares. */
  static void wakeUpTo(Servers servers, int spares) {
    while (servers.spares() < spares && !servers.asleep().isEmpty()) {
      servers.wake(servers.asleep().nextSetBit(0));
    }
  }

  /** Puts the worst servers that have been idle for so long to sleep, down to so many spares. */
  public static void sleepDownTo(Servers servers, int spares, int idleS) {
    BitSet idle = servers.idle();
    for (int server = idle.length() - 1;
        server >= 0 && servers.spares() > spares;
        server = idle.previousSetBit(server - 1)) {
      if (servers.nowS() - servers.emptySinceS(server) >= idleS) {
        servers.sleep(server);
      }
    }
  }
}
