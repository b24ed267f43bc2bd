package myrmex.colony.bound;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import myrmex.colony.bound.TaskGroups.Pattern;

/**
 * The bounded knapsack of each type, solved in whole numbers for every room and every suffix of the
 * groups. One table thus yields many patterns, and bounds every partial one.
 */
final class PriceTable {
  /** The most cells, of four bytes, that a table should have. */
  static final int MOST_CELLS = 1 << 22;

  /** What all prices sum to at most, so that no cell overflows. */
  private static final int TOTAL = 1 << 30;

  /** The price of one task of each group. */
  final int[] price;

  private final long[][] time;
  private final int shift;
  private final WorkMeter meter;
  private final int[][][] best;
  private final int[] shifted;
  private int[] count;
  private int capacity;

  /** Times and rooms are rounded down by {@code shift} bits, which can only raise a cell. */
  PriceTable(TaskGroups groups, long mostRoom, int shift, WorkMeter meter) {
    this.shift = shift;
    this.meter = meter;
    time = groups.time;
    count = groups.count;
    price = new int[groups.size()];
    shifted = new int[(int) (mostRoom >> shift) + 1];
    best = new int[time.length][price.length + 1][];
    for (int[][] rows : best) {
      for (int group = 0; group < rows.length; group++) {
        rows[group] = new int[shifted.length];
        meter.add(shifted.length);
      }
    }
  }

  /** The longest rows with which a table for these groups stays within {@link #MOST_CELLS}. */
  static int mostRoom(TaskGroups groups) {
    return MOST_CELLS / (groups.time.length * (groups.size() + 1));
  }

  /** Solves for whole prices in about the proportions of {@code worth}, which is not negative. */
  void fill(double[] worth, int[] tasksLeft, long room) {
    count = tasksLeft;
    capacity = (int) (room >> shift);
    double sum = 0;
    for (int group = 0; group < price.length; group++) {
      sum += worth[group] * count[group];
    }
    for (int group = 0; group < price.length; group++) {
      price[group] = count[group] == 0 ? 0 : (int) (worth[group] / sum * TOTAL);
    }
    for (int type = 0; type < time.length; type++) {
      for (int group = price.length - 1; group >= 0; group--) {
        int[] from = best[type][group + 1];
        int[] row = best[type][group];
        long weight = time[type][group] >> shift;
        int copies = price[group] == 0 ? 0 : fitting(group, weight, capacity);
        if (copies == 0) {
          System.arraycopy(from, 0, row, 0, capacity + 1);
          meter.add(10 + capacity / 6);
        }
        // Lots of 1, 2, 4, ... copies can make up every number.
        for (int lot = 1; copies > 0; copies -= lot, lot = Math.min(2 * lot, copies), from = row) {
          addItem(from, row, (int) weight * lot, price[group] * lot);
          meter.add(30 + capacity / 2);
        }
      }
    }
  }

  private int fitting(int group, long weight, int room) {
    return weight * count[group] <= room ? count[group] : (int) (room / weight);
  }

  /** The copy lines the arrays up, without which the compiler does not vectorise the loop. */
  private void addItem(int[] from, int[] row, int weight, int profit) {
    int[] with = shifted;
    int end = capacity + 1;
    System.arraycopy(from, 0, with, weight, end - weight);
    System.arraycopy(from, 0, row, 0, weight);
    for (int room = weight; room < end; room++) {
      row[room] = Math.max(from[room], with[room] + profit);
    }
  }

  /** No tasks from {@code firstGroup} on that fit the room are worth more than this. */
  int best(int type, int firstGroup, long room) {
    return best[type][firstGroup][(int) (room >> shift)];
  }

  /** What the machines can collect, less the sum of all prices. Below 0, no schedule exists. */
  long surplus(int[] machines) {
    long surplus = 0;
    for (int type = 0; type < machines.length; type++) {
      surplus += (long) machines[type] * best[type][0][capacity];
    }
    for (int group = 0; group < price.length; group++) {
      surplus -= (long) price[group] * count[group];
    }
    return surplus;
  }

  /**
   * The most valuable pattern whose first task is of this group, which must fit and have a task
   * left.
   */
  Pattern bestPattern(int type, int firstGroup) {
    IntArrayList taken = new IntArrayList();
    int room = capacity;
    int group = firstGroup;
    for (; group == firstGroup || best[type][group][room] > 0; group++) {
      long weight = time[type][group] >> shift;
      if (weight > room || count[group] == 0) {
        continue;
      }
      int[] rest = best[type][group + 1];
      int copies = 0;
      int most = group == firstGroup ? -1 : rest[room];
      for (int k = 1; k <= count[group] && k * weight <= room; k++) {
        int value = k * price[group] + rest[room - k * (int) weight];
        if (value >= most) {
          most = value;
          copies = k;
        }
      }
      for (; copies > 0; copies--) {
        taken.add(group);
        room -= (int) weight;
      }
    }
    meter.add(60 + 8L * (group - firstGroup));
    return new Pattern(type, taken.toIntArray());
  }
}
