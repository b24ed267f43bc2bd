package myrmex.gpu.packing;

import java.util.Arrays;

/**
 * One ant's hosts: what each holds, and what its overload costs. It is the twin of {@code
 * packing_hosts.cuh}.
 *
 * <p>In an exchange, the series {@code one} and {@code two} go to a host, and {@code other} leaves
 * it. The number after the last series stands for none.
 */
final class HostTable {
  private static final int HIGHEST_PRICE = 4096;

  final int[] hostOf;
  final int[] count;
  final int[][] members;
  final long[] cost;

  /** The first {@link #overloaded} of these hosts have a cost. */
  final int[] overloadedHosts;

  int overloaded;

  private final int[][] weights;
  private final int[][] limitsOf;
  private final int[] most;
  private final int series;
  private final int breach;
  private final int[] slot;
  private final int[] overloadedSlot;
  private final int[][] excess;
  private final int[][] price;
  private final int[] breaches;
  private final int[] breachPrice;

  /** The dimension of each host with the least room. It only speeds up the CPU. */
  private final int[] tightest;

  HostTable(int[][] rows, int[][] limitsOf, Weights all, PackGeneration generation) {
    weights = rows;
    this.limitsOf = limitsOf;
    most = all.most();
    series = all.series();
    breach = generation.breach();
    int hosts = generation.hosts();
    hostOf = new int[series];
    slot = new int[series];
    count = new int[hosts];
    cost = new long[hosts];
    overloadedHosts = new int[hosts];
    overloadedSlot = new int[hosts];
    breaches = new int[hosts];
    breachPrice = new int[hosts];
    tightest = new int[hosts];
    Arrays.fill(breachPrice, PackGeneration.BASE_PRICE);
    members = new int[hosts][generation.room()];
    excess = new int[hosts][all.dimensions()];
    price = new int[hosts][all.dimensions()];
    for (int host = 0; host < hosts; host++) {
      int[] capacity = all.capacities().get(generation.typeOf()[host]);
      for (int d = 0; d < capacity.length; d++) {
        excess[host][d] = -capacity[d];
      }
      Arrays.fill(price[host], PackGeneration.BASE_PRICE);
    }
  }

  /** Without prices. */
  long overload() {
    long overload = 0;
    for (int place = 0; place < overloaded; place++) {
      int host = overloadedHosts[place];
      overload += (long) breach * breaches[host];
      for (int left : excess[host]) {
        overload += Math.max(0, left);
      }
    }
    return overload;
  }

  /**
   * The cost of both hosts after an exchange between them, or any value from the limit on. Most
   * exchanges are ruled out by a few dimensions.
   */
  long costOfBoth(int from, int to, int one, int two, int other, long limit) {
    int[] first = weights[one];
    int[] second = weights[two];
    int[] back = weights[other];
    int[] overFrom = excess[from];
    int[] overTo = excess[to];
    int[] priceFrom = price[from];
    int[] priceTo = price[to];
    int f = tightest[from];
    int t = tightest[to];
    if ((long) priceFrom[f] * Math.max(0, overFrom[f] - first[f] - second[f] + back[f])
            + (long) priceTo[t] * Math.max(0, overTo[t] + first[t] + second[t] - back[t])
        >= limit) {
      return limit;
    }
    long sum = 0;
    for (int d = 0; d < first.length; d++) {
      int shift = first[d] + second[d] - back[d];
      int leftFrom = overFrom[d] - shift;
      int leftTo = overTo[d] + shift;
      if (Math.max(leftFrom, leftTo) > 0) {
        sum +=
            (long) priceFrom[d] * Math.max(0, leftFrom) + (long) priceTo[d] * Math.max(0, leftTo);
        if (sum >= limit) {
          return sum;
        }
      }
    }
    return sum + breachCost(to, 1, one, two, other) + breachCost(from, -1, one, two, other);
  }

  /** The cost of a host that gains a series and loses another, or any value from the limit on. */
  long costWith(int host, int one, int other, long limit) {
    int[] over = excess[host];
    int[] prices = price[host];
    int[] in = weights[one];
    int[] out = weights[other];
    long sum = 0;
    for (int d = 0; d < over.length && sum < limit; d++) {
      int left = over[d] + in[d] - out[d];
      if (left > 0) {
        sum += (long) prices[d] * left;
      }
    }
    return sum < limit ? sum + breachCost(host, 1, one, series, other) : sum;
  }

  private long breachCost(int host, int sign, int one, int two, int other) {
    return most.length == 0
        ? 0
        : (long) breachPrice[host] * breach * breachesAfter(host, sign, one, two, other);
  }

  /** With a {@code sign} of -1, the exchange goes the other way. */
  private int breachesAfter(int host, int sign, int one, int two, int other) {
    int after = breaches[host];
    for (int turn = 0; turn < 3; turn++) {
      int way = turn == 2 ? -sign : sign;
      int own = turn == 0 ? one : turn == 1 ? two : other;
      int[] limits = limitsOf[own];
      for (int place = 0; place < limits.length; place++) {
        int limit = limits[place];
        if (place == 0 || limit != limits[place - 1]) {
          int before =
              turn == 0 ? 0 : sign * (under(limit, one) + (turn == 2 ? under(limit, two) : 0));
          for (int member = 0; member < count[host]; member++) {
            before += under(limit, members[host][member]);
          }
          after +=
              Math.max(0, before + way * under(limit, own) - most[limit])
                  - Math.max(0, before - most[limit]);
        }
      }
    }
    return after;
  }

  private int under(int limit, int one) {
    int times = 0;
    for (int own : limitsOf[one]) {
      times += own == limit ? 1 : 0;
    }
    return times;
  }

  /** Puts a series that has no host on one. */
  void add(int one, int host) {
    load(host, 1, one, series, series);
    enlist(one, host);
  }

  void apply(int from, int to, int one, int two, int other) {
    load(from, -1, one, two, other);
    load(to, 1, one, two, other);
    delist(one);
    delist(two);
    delist(other);
    enlist(one, to);
    enlist(two, to);
    enlist(other, from);
  }

  private void load(int host, int sign, int one, int two, int other) {
    int[] over = excess[host];
    int[] first = weights[one];
    int[] second = weights[two];
    int[] back = weights[other];
    for (int d = 0; d < over.length; d++) {
      over[d] += sign * (first[d] + second[d] - back[d]);
    }
    if (most.length > 0) {
      breaches[host] = breachesAfter(host, sign, one, two, other);
    }
    reprice(host, 0);
  }

  /** Raises the prices of the host's overloaded dimensions, and adds up its cost. */
  void reprice(int host, int rise) {
    int[] over = excess[host];
    int[] prices = price[host];
    if (breaches[host] > 0) {
      breachPrice[host] = Math.min(HIGHEST_PRICE, breachPrice[host] + rise);
    }
    long sum = (long) breachPrice[host] * breach * breaches[host];
    int highest = Integer.MIN_VALUE;
    for (int d = 0; d < over.length; d++) {
      if (over[d] > highest) {
        highest = over[d];
        tightest[host] = d;
      }
      if (over[d] > 0) {
        prices[d] = Math.min(HIGHEST_PRICE, prices[d] + rise);
        sum += (long) prices[d] * over[d];
      }
    }
    if (sum > 0 && cost[host] == 0) {
      overloadedSlot[host] = overloaded;
      overloadedHosts[overloaded++] = host;
    } else if (sum == 0 && cost[host] > 0) {
      int last = overloadedHosts[--overloaded];
      overloadedHosts[overloadedSlot[host]] = last;
      overloadedSlot[last] = overloadedSlot[host];
    }
    cost[host] = sum;
  }

  private void delist(int one) {
    if (one < series) {
      int[] list = members[hostOf[one]];
      int last = list[--count[hostOf[one]]];
      list[slot[one]] = last;
      slot[last] = slot[one];
    }
  }

  private void enlist(int one, int host) {
    if (one < series) {
      hostOf[one] = host;
      slot[one] = count[host]++;
      members[host][slot[one]] = one;
    }
  }
}
