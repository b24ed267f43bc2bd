package myrmex.gpu.packing;

import myrmex.gpu.ant.CounterRandom;

/**
 * One packing ant: the twin of {@code packing.cu}. It weighs in turn what the lanes weigh at once.
 */
final class JavaPacker {
  private static final int NONE = PackGeneration.NONE;
  private static final int STEPS_PER_RISE = 16;

  /** What a lane draws, by its number among {@link #KINDS}. The others swap series of like size. */
  private static final int MOVE = 0;

  private static final int TWO_FOR_ONE = 2;
  private static final int ONE_FOR_TWO = 3;
  private static final int KINDS = 16;

  /**
   * Most swaps are between series whose numbers differ by at most max(LEAST_NEAR, series /
   * NEAR_PARTS).
   */
  private static final int NEAR_PARTS = 32;

  private static final int LEAST_NEAR = 48;

  /** The backward pass looks at so many hosts for each series. */
  private static final int HOSTS_RETRACED = 64;

  private static final long LARGEST = 1L << 62;

  private final HostTable table;
  private final PackGeneration generation;
  private final PackGeneration.MoveLimit moveLimit;
  private final int[] redo;
  private final boolean restricted;
  private final int series;
  private final int near;
  private final int hosts;
  private final int room;
  private final long key;
  private int away;

  /** The table is empty. */
  JavaPacker(HostTable table, PackGeneration generation, int number) {
    this.table = table;
    this.generation = generation;
    moveLimit = generation.moveLimit();
    redo = generation.construction().redo();
    series = redo.length;
    boolean pins = false;
    for (int chance : redo) {
      pins |= chance == PackGeneration.PINNED;
    }
    restricted = pins || moveLimit.home().length > 0;
    near = Math.max(LEAST_NEAR, series / NEAR_PARTS);
    hosts = generation.hosts();
    room = table.members[0].length;
    key = CounterRandom.bits(generation.seed(), number);
    away = moveLimit.home().length;
  }

  /** Returns the overload that is left. */
  long walk() {
    setOut();
    if (generation.construction().backward()) {
      retrace();
    }
    for (int number = 0;
        number < generation.annealing().steps() && table.overloaded > 0;
        number++) {
      step(number);
    }
    return table.overload();
  }

  int[] placement() {
    return table.hostOf;
  }

  private void setOut() {
    int[] start = generation.construction().start();
    for (int pass = 0; pass < 2; pass++) {
      for (int one = 0; one < series; one++) {
        long bits = CounterRandom.bits(key, one);
        boolean anew = start[one] == NONE || (bits >>> 48) < redo[one];
        if (anew == (pass == 1)) {
          int host = anew ? cheapest(one, NONE, LARGEST, bits) : start[one];
          table.add(one, host);
          away += moreAway(one, NONE, host);
        }
      }
    }
  }

  private void retrace() {
    for (int one = series - 1; one >= 0; one--) {
      int from = table.hostOf[one];
      long cost = table.cost[from];
      long gain =
          cost == 0 || isPinned(one) ? 0 : cost - table.costWith(from, series, one, LARGEST);
      int to =
          gain == 0
              ? NONE
              : cheapest(one, from, gain, CounterRandom.bits(key, (long) series + one));
      if (to != NONE) {
        apply(from, to, one, series, series);
      }
    }
  }

  /**
   * The host other than {@code from} on which the series adds least, if that is under the limit.
   */
  private int cheapest(int one, int from, long limit, long bits) {
    int first = below(bits, hosts);
    int best = NONE;
    long least = limit;
    for (int rank = 0; rank < (from == NONE ? hosts : Math.min(hosts, HOSTS_RETRACED)); rank++) {
      int host = first + rank - (first + rank < hosts ? 0 : hosts);
      if (host != from
          && table.count[host] < room
          && (from == NONE || mayAdd(moreAway(one, from, host)))) {
        long before = table.cost[host] - awayCost(one, from, host);
        long added = table.costWith(host, one, series, before + least) - before;
        if (added < least) {
          least = added;
          best = host;
        }
      }
    }
    return best;
  }

  private void step(int number) {
    long counter = 2L * series + (long) number * (PackGeneration.WIDTH + 1);
    long shared = CounterRandom.bits(key, counter);
    int from = table.overloadedHosts[below(shared, table.overloaded)];
    PackGeneration.Annealing annealing = generation.annealing();
    long temperature =
        annealing.temperature()
            + (annealing.lastTemperature() - annealing.temperature()) * number / annealing.steps();
    long limit =
        (temperature * CounterRandom.EXPONENTIAL[(int) ((shared >>> 32) % CounterRandom.LEVELS)])
            >> 8;
    if (!applyBest(from, limit, counter + 1)
        && annealing.rise() > 0
        && number % STEPS_PER_RISE == 0) {
      table.reprice(from, annealing.rise());
    }
  }

  private boolean applyBest(int host, long limit, long counter) {
    long least = limit;
    int bestFrom = NONE;
    int bestTo = NONE;
    int bestOne = NONE;
    int bestTwo = NONE;
    int bestOther = NONE;
    for (int lane = 0; lane < generation.annealing().lanes(); lane++) {
      long bits = CounterRandom.bits(key, counter + lane);
      int kind = lane % KINDS;
      int own = member(host, bits);
      int partner = kind == MOVE ? series : partnerOf(own, kind, bits);
      int there = kind == MOVE ? below(bits >>> 32, hosts) : table.hostOf[partner];
      int from = kind == ONE_FOR_TWO ? there : host;
      int to = kind == ONE_FOR_TWO ? host : there;
      int one = kind == ONE_FOR_TWO ? partner : own;
      int other = kind == ONE_FOR_TWO ? own : partner;
      int two = kind == TWO_FOR_ONE || kind == ONE_FOR_TWO ? member(from, bits >>> 32) : series;
      two = two == one ? series : two;
      if (to == from || (table.count[to] == room && (other == series || two < series))) {

        continue;
      }
      long before = table.cost[from] + table.cost[to];
      if (restricted) {
        if (isPinned(one)
            || isPinned(two)
            || isPinned(other)
            || !mayAdd(moreAway(from, to, one, two, other))) {
          continue;
        }
        before -= awayCost(one, from, to) + awayCost(two, from, to) + awayCost(other, to, from);
      }
      long change = table.costOfBoth(from, to, one, two, other, before + least) - before;
      if (change < least) {
        least = change;
        bestFrom = from;
        bestTo = to;
        bestOne = one;
        bestTwo = two;
        bestOther = other;
      }
    }
    if (bestOne != NONE) {
      apply(bestFrom, bestTo, bestOne, bestTwo, bestOther);
    }
    return bestOne != NONE;
  }

  /** The first few kinds take any series. */
  private int partnerOf(int one, int kind, long bits) {
    int other = one - near + below(bits >>> 32, 2 * near + 1);
    return kind <= ONE_FOR_TWO || other < 0 || other >= series ? below(bits >>> 16, series) : other;
  }

  private int member(int host, long bits) {
    return table.members[host][below(bits, table.count[host])];
  }

  private void apply(int from, int to, int one, int two, int other) {
    table.apply(from, to, one, two, other);
    away += moreAway(from, to, one, two, other);
  }

  private boolean isPinned(int one) {
    return one < series && redo[one] == PackGeneration.PINNED;
  }

  private boolean mayAdd(int moreAway) {
    return moreAway <= 0 || away + moreAway <= moveLimit.mostAway();
  }

  private int moreAway(int from, int to, int one, int two, int other) {
    return moreAway(one, from, to) + moreAway(two, from, to) + moreAway(other, to, from);
  }

  private int moreAway(int one, int from, int to) {
    int more = 0;
    for (int vm = moveLimit.firstVm()[one]; vm < endOfVms(one); vm++) {
      more += leaves(vm, from, to);
    }
    return more;
  }

  private long awayCost(int one, int from, int to) {
    long cost = 0;
    for (int vm = moveLimit.firstVm()[one]; vm < endOfVms(one); vm++) {
      cost += (long) leaves(vm, from, to) * moveLimit.awayCost()[vm];
    }
    return cost;
  }

  private int endOfVms(int one) {
    return moveLimit.firstVm()[Math.min(series, one + 1)];
  }

  /** 1 if a VM leaves its home, and -1 if it comes home. */
  private int leaves(int vm, int from, int to) {
    int home = moveLimit.home()[vm];
    return home == NONE ? 0 : home == from ? 1 : home == to ? -1 : 0;
  }

  private static int below(long bits, int bound) {
    return CounterRandom.below(bits & 0xffffffffL, bound);
  }
}
