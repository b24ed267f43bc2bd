package myrmex.colony.bound;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * The 0-1 knapsack problem, by dynamic programming on a core that expands from the greedy solution
 * (Pisinger 1997). Call {@link #clear}, {@link #add} the items, and {@link #solve}. Weights and
 * profits are not negative, and each kind sums to less than 2^62.
 */
final class Knapsack {
  /** Past this many states in all, a solve gives up and returns an upper bound. */
  private static final int MOST_STATES = 1 << 19;

  /** Bounds are worked out in doubles; this share of all profit covers their rounding. */
  private static final double ROUNDING = 1e-13;

  private static final int SHORT_LIST = 48;

  private int size;
  private long[] weight = new long[16];
  private long[] profit = new long[16];
  private double[] ratio = new double[16];
  private int[] order = new int[16];
  private boolean[] taken = new boolean[16];

  /** States of rising weight and profit, each as its weight, its profit and its last change. */
  private long[] states = new long[96];

  private long[] merged = new long[96];
  private int stateEnd;

  /** A change to the greedy solution is an item, and then the index of the change before it. */
  private final IntArrayList changes = new IntArrayList();

  private long capacity;
  private long best;
  private int bestChange;
  private double rounding;
  private double rate;
  private long work;

  void clear() {
    size = 0;
  }

  /** Items are numbered from 0, in the order in which they are added. */
  void add(long itemWeight, long itemProfit) {
    if (size == weight.length) {
      weight = Arrays.copyOf(weight, 2 * size);
      profit = Arrays.copyOf(profit, 2 * size);
      ratio = Arrays.copyOf(ratio, 2 * size);
      order = new int[2 * size];
      taken = new boolean[2 * size];
    }
    weight[size] = itemWeight;
    profit[size] = itemProfit;
    ratio[size++] = itemWeight == 0 ? Double.MAX_VALUE : (double) itemProfit / itemWeight;
  }

  /** Whether the item is in the best set that the last solve found. That set always fits. */
  boolean takes(int item) {
    return taken[item];
  }

  /** The profit for each unit of weight of the first item that the greedy solution leaves out. */
  double rate() {
    return rate;
  }

  /** What the last solve cost, in about nanoseconds. */
  long work() {
    return work;
  }

  /**
   * The highest profit within this capacity, which is not negative. For the rare problem that has
   * too many states it is an upper bound instead, above the profit of the set that was found.
   */
  long solve(long capacity) {
    return solve(capacity, 0);
  }

  /** Likewise, but faster where some set is known to reach the profit {@code reached}. */
  long solve(long capacity, long reached) {
    this.capacity = capacity;
    int usable = sortUsable();
    long load = 0;
    long greedy = 0;
    int split = 0;
    for (; split < usable && load + weight[order[split]] <= capacity; split++) {
      load += weight[order[split]];
      greedy += profit[order[split]];
      taken[order[split]] = true;
    }
    best = Math.max(greedy, reached - 1);
    rate = split == usable ? 0 : ratio[order[split]];
    return split == usable ? greedy : expand(load, greedy, split, usable);
  }

  /** Orders the items that fit and pay by falling ratio, and returns their number. */
  private int sortUsable() {
    int usable = 0;
    long total = 0;
    for (int item = 0; item < size; item++) {
      taken[item] = false;
      if (weight[item] <= capacity && profit[item] > 0) {
        order[usable++] = item;
        total += profit[item];
      }
    }
    rounding = ROUNDING * total;
    work = 40 + 40L * size;
    if (usable > SHORT_LIST) {
      IntArrays.quickSort(order, 0, usable, (a, b) -> Double.compare(ratio[b], ratio[a]));
      work += 40L * size;
      return usable;
    }
    for (int i = 1; i < usable; i++) {
      int item = order[i];
      int at = i;
      for (; at > 0 && ratio[order[at - 1]] < ratio[item]; at--) {
        order[at] = order[at - 1];
      }
      order[at] = item;
    }
    return usable;
  }

  /** Widens the core by turns: an item that could be added, and one that could be taken out. */
  private long expand(long load, long greedy, int split, int usable) {
    double ceiling = greedy + (capacity - load) * rate + rounding;
    bestChange = -1;
    changes.clear();
    states[0] = load;
    states[1] = greedy;
    states[2] = -1;
    stateEnd = 3;
    int in = split - 1;
    int out = split;
    long seen = 0;
    for (boolean adds = true; stateEnd > 0 && (in >= 0 || out < usable); adds = !adds) {
      if (adds ? out == usable : in < 0) {
        continue;
      }
      int item = order[adds ? out++ : in--];
      if (ceiling - Math.abs(profit[item] - rate * weight[item]) >= best + 1) {
        seen += stateEnd / 3;
        if (seen > MOST_STATES) {
          break;
        }
        double gain = out < usable ? ratio[order[out]] : 0;
        merge(item, adds ? 1 : -1, gain, in >= 0 ? ratio[order[in]] : Double.MAX_VALUE);
      }
    }
    work += 14 * seen;
    for (int change = bestChange; change >= 0; change = changes.getInt(change + 1)) {
      taken[changes.getInt(change)] ^= true;
    }
    return seen > MOST_STATES ? Math.max(best, (long) ceiling) : best;
  }

  /**
   * Merges the states with their copies in which the item is changed. A state stays if it is not
   * dominated and could beat the best: by filling its room at the ratio {@code gain}, or by
   * shedding its overweight at the ratio {@code loss}.
   */
  private void merge(int item, int sign, double gain, double loss) {
    if (merged.length < 2 * stateEnd) {
      merged = new long[4 * stateEnd];
    }
    long[] from = states;
    long[] to = merged;
    long addedWeight = sign * weight[item];
    long addedProfit = sign * profit[item];
    int end = stateEnd;
    int kept = 0;
    long highest = -1;
    for (int same = 0, changed = 0; same < end || changed < end; ) {
      boolean isChanged =
          same == end || (changed < end && from[changed] + addedWeight < from[same]);
      int at = isChanged ? changed : same;
      long room = capacity - from[at] - (isChanged ? addedWeight : 0);
      long value = from[at + 1] + (isChanged ? addedProfit : 0);
      changed += isChanged ? 3 : 0;
      same += isChanged ? 0 : 3;
      if (value <= highest) {
        continue;
      }
      highest = value;
      if (value + room * (room >= 0 ? gain : loss) + rounding < best + 1) {
        continue;
      }
      int change = (int) from[at + 2];
      if (isChanged) {
        changes.add(item);
        changes.add(change);
        change = changes.size() - 2;
      }
      if (room >= 0 && value > best) {
        best = value;
        bestChange = change;
      }
      kept -= kept > 0 && to[kept - 3] == capacity - room ? 3 : 0;
      to[kept++] = capacity - room;
      to[kept++] = value;
      to[kept++] = change;
    }
    states = to;
    merged = from;
    stateEnd = kept;
  }
}
