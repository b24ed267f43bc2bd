package myrmex.learning.plan;

import java.util.BitSet;
import java.util.function.IntConsumer;
import myrmex.learning.sleep.Choices;
import myrmex.learning.sleep.Servers;

/**
 * At most a few hundred of the servers that have room for a part, so that a choice takes no longer
 * in a large room.
 */
public final class Shortlist {
  private static final int IN_USE = 192;
  private static final int OF_ONE_FIT = 128;
  private static final int BEST_EMPTY = 8;
  private static final int SPREAD = 32;

  private Shortlist() {}

  /**
   * Those in use that it fills best; and of the empty ones the best, the worst and some between.
   */
  public static void offer(Servers servers, int cores, IntConsumer sink) {
    int offered = 0;
    for (int left = cores; left < servers.site().coresPerServer() && offered < IN_USE; left++) {
      offered += offerSome(servers.withFreeCores(left), OF_ONE_FIT / 2, OF_ONE_FIT / 2, sink);
    }
    offerSome(servers.idle(), BEST_EMPTY, SPREAD, sink);
    offerAsleep(servers, sink);
    if (!servers.waking().isEmpty()) {
      sink.accept(Choices.nextReady(servers));
    }
  }

  public static void offerAsleep(Servers servers, IntConsumer sink) {
    offerSome(servers.asleep(), BEST_EMPTY, SPREAD, sink);
  }

  /** The first of a set, and others at even distances in rank up to its last. Returns how many. */
  private static int offerSome(BitSet set, int first, int spread, IntConsumer sink) {
    int offered = 0;
    int server = set.nextSetBit(0);
    for (; server >= 0 && offered < first; server = set.nextSetBit(server + 1)) {
      sink.accept(server);
      offered++;
    }
    int last = set.length() - 1;
    for (int left = spread; server >= 0 && left > 0; left--) {
      server = set.nextSetBit(server + (last - server) / left);
      sink.accept(server);
      offered++;
      server = set.nextSetBit(server + 1);
    }
    return offered;
  }
}
