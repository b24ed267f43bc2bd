package myrmex.gpu.packing;

import java.util.Arrays;
import myrmex.gpu.ant.CounterRandom;

/**
 * One packing ant: the twin of {@code packing.cu}. It weighs in turn what the lanes weigh at once.
 */
final class JavaPacker {
  private static final int NONE = PackGeneration.NONE;
  private static final int HIGHEST_PRICE = 4096;
  private static final int STEPS_PER_RISE = 16;

  /**
   * Most swaps are between series whose numbers differ by at most max(LEAST_NEAR, series /
   * NEAR_PARTS).
   */
  private static final int NEAR_PARTS = 32;

  private static final int LEAST_NEAR = 48;

  /** The backward pass looks at so many hosts for each series. */
  private static final int HOSTS_RETRACED = 64;

  private static final long LARGEST = 1L << 62;

  private final int[][] weights;
  private final PackGeneration generation;
  private final int series;
  private final int near;
  private final int hosts;
  private final int room;
  private final long key;
  private final int[] home;
  private final int[] hostOf;
  private final int[] slot;
  private final int[] count;
  private final int[][] members;
  private final int[][] excess;
  private final int[][] price;
  private final long[] cost;
  private int away;

  /** The last row of the weights is all 0, and stands for no series. */
  JavaPacker(int[][] weights, int[] capacity, PackGeneration generation, int number) {
    this.weights = weights;
    this.generation = generation;
    series = weights.length - 1;
    near = Math.max(LEAST_NEAR, series / NEAR_PARTS);
    hosts = generation.hosts();
    room = generation.room();
    key = CounterRandom.bits(generation.seed(), number);
    home = generation.moveLimit().home();
    hostOf = new int[series];
    slot = new int[series];
    count = new int[hosts];
    cost = new long[hosts];
    members = new int[hosts][room];
    excess = new int[hosts][];
    price = new int[hosts][capacity.length];
    int[] empty = Arrays.stream(capacity).map(value -> -value).toArray();
    for (int host = 0; host < hosts; host++) {
      excess[host] = empty.clone();
      Arrays.fill(price[host], PackGeneration.BASE_PRICE);
    }
  }

  /** Returns the overload that is left. */
  long walk() {
    setOut();
    if (generation.construction().backward()) {
      retrace();
    }
    int number = 0;
    while (number < generation.annealing().steps() && step(number)) {
      number++;
    }
    long overload = 0;
    for (int[] ofHost : excess) {
      for (int left : ofHost) {
        overload += Math.max(0, left);
      }
    }
    return overload;
  }

  int[] placement() {
    return hostOf;
  }

  private void setOut() {
    int[] start = generation.construction().start();
    for (int pass = 0; pass < 2; pass++) {
      for (int one = 0; one < series; one++) {
        long bits = CounterRandom.bits(key, one);
        boolean anew = start[one] == NONE || (bits >>> 48) < generation.construction().redo()[one];
        if (anew == (pass == 1)) {
          int host = anew ? cheapest(one, NONE, LARGEST, bits) : start[one];
          exchange(host, one, series, 0);
          enlist(one, host);
        }
      }
    }
  }

  private void retrace() {
    for (int one = series - 1; one >= 0; one--) {
      int from = hostOf[one];
      long gain = cost[from] == 0 ? 0 : cost[from] - costWith(from, series, one, LARGEST);
      int to =
          gain == 0
              ? NONE
              : cheapest(one, from, gain, CounterRandom.bits(key, (long) series + one));
      if (to != NONE) {
        apply(one, from, series, to);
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
      int host = (first + rank) % hosts;
      int more = isAway(one, host) - (from == NONE ? 0 : isAway(one, from));
      if (host != from
          && count[host] < room
          && (from == NONE || away + more <= generation.moveLimit().mostAway())) {
        long before = cost[host] - more * generation.moveLimit().awayCost();
        long added = costWith(host, one, series, before + least) - before;
        if (added < least) {
          least = added;
          best = host;
        }
      }
    }
    return best;
  }

  /** Returns false once no host is overloaded. */
  private boolean step(int number) {
    long counter = 2L * series + (long) number * (PackGeneration.WIDTH + 1);
    long shared = CounterRandom.bits(key, counter);
    int from = overloaded(below(shared, hosts));
    if (from == NONE) {
      return false;
    }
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
      exchange(from, series, series, annealing.rise());
    }
    return true;
  }

  /**
   * Of every 16 lanes one moves a series, one swaps it with any other, and the rest with one of
   * like size.
   */
  private boolean applyBest(int from, long limit, long counter) {
    long least = limit;
    int bestOne = NONE;
    int bestOther = NONE;
    int bestTo = NONE;
    for (int lane = 0; lane < generation.annealing().lanes(); lane++) {
      long bits = CounterRandom.bits(key, counter + lane);
      int one = members[from][below(bits, count[from])];
      int other =
          lane % 16 == 0
              ? series
              : lane % 16 == 1
                  ? below(bits >>> 32, series)
                  : one - near + below(bits >>> 32, 2 * near + 1);
      if (lane % 16 > 1 && (other < 0 || other >= series)) {
        other = below(bits >>> 16, series);
      }
      int to = other == series ? below(bits >>> 32, hosts) : hostOf[other];
      int more = isAway(one, to) - isAway(one, from) + isAway(other, from) - isAway(other, to);
      if (to != from
          && (other < series || count[to] < room)
          && away + more <= generation.moveLimit().mostAway()) {
        long before = cost[from] + cost[to] - more * generation.moveLimit().awayCost();
        long change = costOfBoth(one, from, other, to, before + least) - before;
        if (change < least) {
          least = change;
          bestOne = one;
          bestOther = other;
          bestTo = to;
        }
      }
    }
    if (bestOne != NONE) {
      apply(bestOne, from, bestOther, bestTo);
    }
    return bestOne != NONE;
  }

  /**
   * As {@link #costWith} for the two hosts of an exchange. Most are ruled out by their first few
   * dimensions.
   */
  private long costOfBoth(int one, int from, int other, int to, long limit) {
    int[] leaving = weights[one];
    int[] coming = weights[other];
    int[] overFrom = excess[from];
    int[] overTo = excess[to];
    long sum = 0;
    for (int d = 0; d < leaving.length; d++) {
      int shift = coming[d] - leaving[d];
      int leftFrom = overFrom[d] + shift;
      int leftTo = overTo[d] - shift;
      if (Math.max(leftFrom, leftTo) > 0) {
        sum +=
            (long) price[from][d] * Math.max(0, leftFrom)
                + (long) price[to][d] * Math.max(0, leftTo);
        if (sum >= limit) {
          break;
        }
      }
    }
    return sum;
  }

  /** The host's priced overload after an exchange, or any value from the limit on. */
  private long costWith(int host, int added, int removed, long limit) {
    int[] over = excess[host];
    int[] in = weights[added];
    int[] out = weights[removed];
    long sum = 0;
    for (int d = 0; d < over.length && sum < limit; d++) {
      int left = over[d] + in[d] - out[d];
      if (left > 0) {
        sum += (long) price[host][d] * left;
      }
    }
    return sum;
  }

  private int overloaded(int first) {
    for (int rank = 0, host = first;
        rank < hosts;
        rank++, host = host + 1 == hosts ? 0 : host + 1) {
      if (cost[host] > 0) {
        return host;
      }
    }
    return NONE;
  }

  private void apply(int one, int from, int other, int to) {
    exchange(from, other, one, 0);
    exchange(to, one, other, 0);
    enlist(one, to);
    enlist(other, from);
  }

  /** It also raises the prices of the host's overloaded dimensions. */
  private void exchange(int host, int added, int removed, int rise) {
    int[] over = excess[host];
    int[] in = weights[added];
    int[] out = weights[removed];
    for (int d = 0; d < over.length; d++) {
      over[d] += in[d] - out[d];
    }
    int[] prices = price[host];
    long sum = 0;
    for (int d = 0; d < over.length; d++) {
      if (over[d] > 0) {
        prices[d] = Math.min(HIGHEST_PRICE, prices[d] + rise);
        sum += (long) prices[d] * over[d];
      }
    }
    cost[host] = sum;
    if (removed < series) {
      int last = members[host][--count[host]];
      members[host][slot[removed]] = last;
      slot[last] = slot[removed];
    }
    away -= isAway(removed, host);
  }

  /** Lists a series whose weight {@link #exchange} has added to the host. */
  private void enlist(int one, int host) {
    if (one < series) {
      hostOf[one] = host;
      slot[one] = count[host]++;
      members[host][slot[one]] = one;
      away += isAway(one, host);
    }
  }

  private int isAway(int one, int host) {
    return one < series && home[one] != NONE && home[one] != host ? 1 : 0;
  }

  private static int below(long bits, int bound) {
    return CounterRandom.below(bits & 0xffffffffL, bound);
  }
}
