package myrmex.colony.arrival;

import java.util.Arrays;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.colony.timeline.TimelineBuilder;

/**
 * Branch and bound for a few tasks. It places them by rising start, each as early as it can go.
 * Placing an optimal timeline's tasks in that way delays none, so one of these is optimal.
 */
final class CompleteSearch {
  static final int MOST_TASKS = 14;

  /** How often it may ask for a task's earliest start on a machine. */
  private static final long MOST_LOOKS = 20_000_000;

  private final Workload workload;
  private final TimelineBuilder builder;

  /** Parents come first. Tasks that start together are placed in this order. */
  private final int[] order;

  private final boolean[] isPlaced;
  private final int[] tasksOn;

  /** The last machine before each that is like it, or -1. */
  private final int[] twin;

  private Timeline best;
  private double leastWait;
  private long looks;

  CompleteSearch(Workload workload, Timeline first) {
    this.workload = workload;
    builder = new TimelineBuilder(workload);
    order = workload.order();
    isPlaced = new boolean[order.length];
    tasksOn = new int[workload.machines()];
    twin = new int[workload.machines()];
    Arrays.fill(twin, -1);
    for (int type = 0; type < workload.problem().types(); type++) {
      int[] machines = workload.problem().machinesOf(type);
      for (int i = 1; i < machines.length; i++) {
        if (workload.opens(machines[i]) == workload.opens(machines[i - 1])) {
          twin[machines[i]] = machines[i - 1];
        }
      }
    }
    best = first;
    leastWait = first.meanWait(workload) * order.length;
  }

  /** Whether it ran to its end, so that {@link #best} is optimal. */
  boolean run() {
    search(0, 0, -1, 0);
    return looks <= MOST_LOOKS;
  }

  Timeline best() {
    return best;
  }

  private void search(int placed, double now, int lastPlace, double waited) {
    if (placed == order.length) {
      best = builder.build();
      leastWait = waited;
      return;
    }
    double least = waited + leastToCome(now);
    for (int place = 0; place < order.length; place++) {
      int task = order[place];
      for (int machine = 0; isReady(task) && machine < tasksOn.length; machine++) {
        if (least >= leastWait || ++looks > MOST_LOOKS) {
          return;
        }
        double start = earliest(task, machine, now);
        double wait = waited + (start - workload.release(task));
        if (wait < leastWait && (start > now || place > lastPlace)) {
          put(task, machine, start);
          search(placed + 1, start, place, wait);
          take(task, machine);
        }
      }
    }
  }

  private double leastToCome(double now) {
    double sum = 0;
    for (int task : order) {
      if (!isPlaced[task]) {
        double soonest = isReady(task) ? Double.POSITIVE_INFINITY : now;
        for (int machine = 0; soonest > now && machine < tasksOn.length; machine++) {
          soonest = Math.min(soonest, earliest(task, machine, now));
          looks++;
        }
        sum += Math.max(0, soonest - workload.release(task));
      }
    }
    return sum;
  }

  /** Infinite on a machine whose twin is as empty as it is. */
  private double earliest(int task, int machine, double now) {
    return twin[machine] >= 0 && tasksOn[twin[machine]] == 0
        ? Double.POSITIVE_INFINITY
        : builder.earliestFrom(task, machine, now);
  }

  private boolean isReady(int task) {
    for (int parent : workload.parents(task)) {
      if (!isPlaced[parent]) {
        return false;
      }
    }
    return !isPlaced[task];
  }

  private void put(int task, int machine, double start) {
    builder.place(task, machine, start);
    isPlaced[task] = true;
    tasksOn[machine]++;
  }

  private void take(int task, int machine) {
    builder.remove(task);
    isPlaced[task] = false;
    tasksOn[machine]--;
  }
}
