package myrmex.gpu.makespan;

/**
 * The core problem of a machine's 0-1 knapsack, which is its few undecided tasks: the twin of
 * {@code knapsack.cuh}. It starts from the greedy set, and tries changes to it in the order of
 * their ratios' distance from the first task that did not fit. It is exact unless it meets {@link
 * #MOST_STATES}.
 */
final class CoreKnapsack {
  static final int MOST_ITEMS = 64;

  /** A ratio is worth for each unit of time, with this many fraction bits. */
  static final int RATIO_BITS = 24;

  private static final long HIGHEST_RATIO = Integer.MAX_VALUE;
  private static final int MOST_STATES = 64;
  private static final int ITEM_BITS = 6;

  /**
   * A state is one long: its overweight, and in these low bits what it lacks of {@link #FULL}. So
   * one addition changes it, and one comparison orders it.
   */
  private static final int LACK_BITS = 31;

  private static final long FULL = 1 << 30;
  private static final long SENTINEL = 3L << 61;

  final int[] time = new int[MOST_ITEMS];

  /** Together at most {@link #FULL}. */
  final int[] worth = new int[MOST_ITEMS];

  /** The ratio of the first item that the last greedy set left out; 0 if it took all. */
  long rate;

  /** How many states the last solve looked at. */
  int statesSeen;

  /** Each item's ratio and number, in falling order. */
  private final long[] order = new long[MOST_ITEMS + 1];

  /** Each state is followed by its set of items, as bits. */
  private long[] states = new long[4 * MOST_STATES + 4];

  private long[] merged = new long[4 * MOST_STATES + 4];
  private int count;
  private long leastLack;
  private long best;

  /** The best set of the first {@code items}, as bits: {@code held} unless one is worth more. */
  long solve(int items, long capacity, long held) {
    leastLack = FULL;
    best = held;
    for (int item = 0; item < items; item++) {
      leastLack -= worth[item] & -(held >> item & 1);
      long ratio = ((long) worth[item] << RATIO_BITS) / Math.max(1, time[item]);
      long key = Math.min(HIGHEST_RATIO, ratio) << ITEM_BITS | item;
      int at = item;
      for (; at > 0 && order[at - 1] < key; at--) {
        order[at] = order[at - 1];
      }
      order[at] = key;
    }
    order[items] = 0;
    long over = -capacity;
    long lack = FULL;
    long set = 0;
    int split = 0;
    for (; split < items && over + time[itemAt(split)] <= 0; split++) {
      over += time[itemAt(split)];
      lack -= worth[itemAt(split)];
      set |= 1L << itemAt(split);
    }
    rate = ratioAt(split);
    if (lack < leastLack) {
      leastLack = lack;
      best = set;
    }
    states[0] = (over << LACK_BITS) + lack;
    states[1] = set;
    count = 1;
    statesSeen = 0;
    expand(items, split, lack + ((over * rate) >> RATIO_BITS));
    return best;
  }

  private int itemAt(int place) {
    return (int) order[place] & ((1 << ITEM_BITS) - 1);
  }

  private long ratioAt(int place) {
    return order[place] >> ITEM_BITS;
  }

  /** By turns, an item that could be added and one that could be taken out. */
  private void expand(int items, int split, long lackIfDivisible) {
    int in = split - 1;
    int out = split;
    for (int turn = 0; turn < items && count > 0 && count <= MOST_STATES; turn++) {
      boolean adds = in < 0 || (out < items && turn % 2 == 0);
      int item = itemAt(adds ? out++ : in--);
      long margin = worth[item] - ((rate * time[item]) >> RATIO_BITS);
      if (lackIfDivisible + Math.abs(margin) < leastLack) {
        long change = ((long) time[item] << LACK_BITS) - worth[item];
        statesSeen += count;
        merge(
            adds ? change : -change,
            1L << item,
            ratioAt(out),
            in < 0 ? HIGHEST_RATIO : ratioAt(in));
      }
    }
  }

  /**
   * Merges the states with their changed copies. One stays if no lighter one is as good, and if it
   * could beat the best by filling its room at the ratio {@code gain}, or by shedding its
   * overweight at the ratio {@code loss}. Masks stand in for branches that are hard to predict.
   */
  private void merge(long change, long bit, long gain, long loss) {
    long[] from = states;
    long[] to = merged;
    int end = 2 * count;
    from[end] = SENTINEL;
    long least = leastLack;
    long lowest = Long.MAX_VALUE;
    int kept = 0;
    for (int i = 0, same = 0, changed = 0; i < end; i++) {
      long plain = from[same];
      long apart = from[changed] + change - plain;
      long takesChanged = from[changed] + change < plain ? -1 : 0;
      long state = plain + (apart & takesChanged);
      long set = from[same + ((changed - same) & (int) takesChanged) + 1] ^ (bit & takesChanged);
      changed += 2 & (int) takesChanged;
      same += 2 & ~(int) takesChanged;
      long over = state >> LACK_BITS;
      long lack = state & Integer.MAX_VALUE;
      long ratio = loss + ((gain - loss) & (over - 1) >> 63);
      long hope = lack + ((over * ratio) >> RATIO_BITS);
      to[kept] = state;
      to[kept + 1] = set;
      kept += 2 & (int) (((lack - lowest) & (hope - least) & (over - FULL)) >> 63);
      lowest += (lack - lowest) & (lack - lowest) >> 63;
      if (((lack - least) & (over - 1)) < 0) {
        least = lack;
        best = set;
      }
    }
    leastLack = least;
    states = to;
    merged = from;
    count = kept / 2;
  }
}
