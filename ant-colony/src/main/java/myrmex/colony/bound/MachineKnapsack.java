package myrmex.colony.bound;

/**
 * The most valuable set of open tasks that fits one machine of a {@link Node}, at given task
 * prices.
 *
 * <p>For any rate r, call {@code price - r * time} a task's margin. No set is worth more than the
 * ceiling, {@code r * room} plus all positive margins, and a set falls short of that by at least
 * the margin of each task that it treats against its sign. The last set is still worth something,
 * so only the few tasks of smaller margin than its shortfall go to the knapsack.
 */
final class MachineKnapsack {
  /** The share of the ceiling that covers the rounding of doubles. */
  private static final double ROUNDING = 1e-11;

  /** The set, in the first {@link #size} places. */
  final int[] tasks;

  int size;

  private final Node node;
  private final int machine;
  private final Knapsack knapsack;
  private final double[] margin;
  private final int[] core;
  private double rate;
  private double nextRate;
  private double ceiling;
  private long value;
  private long work;

  MachineKnapsack(Node node, int machine, Knapsack knapsack, double rate) {
    this.node = node;
    this.machine = machine;
    this.knapsack = knapsack;
    this.nextRate = rate;
    this.tasks = new int[node.tasks()];
    this.core = new int[node.tasks()];
    this.margin = new double[node.tasks()];
  }

  /** Finds the set, and returns its worth. */
  long solve(long[] price) {
    int[] task = node.task[machine];
    long[] time = node.time[machine];
    int open = node.open[machine];
    long room = node.room(machine);
    rate = nextRate;
    double sum = rate * room;
    for (int at = 0; at < open; at++) {
      double its = price[task[at]] - rate * time[at];
      margin[at] = its;
      if (its > 0 && time[at] <= room) {
        sum += its;
      }
    }
    ceiling = sum * (1 + ROUNDING) + 1;
    long reached = worthOfLastSet(price, room);
    double shortfall = ceiling - reached;
    knapsack.clear();
    size = 0;
    value = 0;
    long left = room;
    int undecided = 0;
    for (int at = 0; at < open; at++) {
      if (margin[at] >= -shortfall && time[at] <= room) {
        if (margin[at] > shortfall) {
          tasks[size++] = task[at];
          value += price[task[at]];
          left -= time[at];
        } else {
          core[undecided++] = task[at];
          knapsack.add(time[at], price[task[at]]);
        }
      }
    }
    value += knapsack.solve(left, reached - value);
    for (int item = 0; item < undecided; item++) {
      tasks[size] = core[item];
      size += knapsack.takes(item) ? 1 : 0;
    }
    nextRate = knapsack.rate();
    work = knapsack.work() + 3L * open + 8L * size;
    return value;
  }

  private long worthOfLastSet(long[] price, long room) {
    long worth = 0;
    long left = room;
    for (int i = 0; i < size; i++) {
      if (node.isOpen(tasks[i], machine) && node.timeOf(tasks[i], machine) <= left) {
        left -= node.timeOf(tasks[i], machine);
        worth += price[tasks[i]];
      }
    }
    return worth;
  }

  /** What the last solve cost. */
  long work() {
    return work;
  }

  /**
   * At least how much worth the machine loses by treating this task against its margin: above 0 if
   * it has to leave the task out, and below 0 if it has to take it.
   */
  double lossAgainst(long price, long time) {
    double its = price - rate * time;
    return Math.copySign(Math.max(0, Math.abs(its) - (ceiling - value)), its);
  }
}
