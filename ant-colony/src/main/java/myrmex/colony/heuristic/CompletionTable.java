package myrmex.colony.heuristic;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.colony.timeline.TimelineBuilder;

/**
 * Min-min, Max-min and Sufferage: the earliest start of every ready task on every machine. Placing
 * a task changes one machine's column, and can only delay its entries.
 */
final class CompletionTable {
  /** The highest goes next. The arguments are a task's ends on its two best machines. */
  @FunctionalInterface
  interface Urgency {
    double of(double soonest, double second);
  }

  private static final double[] PLACED = {};

  private final Workload workload;
  private final TimelineBuilder builder;
  private final IntArrayList ready = new IntArrayList();
  private final double[][] start;
  private final int[] best;
  private final double[] soonest;
  private final double[] second;

  private CompletionTable(Workload workload) {
    this.workload = workload;
    builder = new TimelineBuilder(workload);
    start = new double[workload.tasks()][];
    best = new int[workload.tasks()];
    soonest = new double[workload.tasks()];
    second = new double[workload.tasks()];
  }

  /** Ties go to the task that comes first, and then to the machine that does. */
  static Timeline schedule(Workload workload, Urgency urgency) {
    CompletionTable table = new CompletionTable(workload);
    int[] parentsLeft = new int[workload.tasks()];
    for (int task = 0; task < parentsLeft.length; task++) {
      parentsLeft[task] = workload.parents(task).length;
      if (parentsLeft[task] == 0) {
        table.add(task);
      }
    }
    while (!table.ready.isEmpty()) {
      int task = table.mostUrgent(urgency);
      table.place(task);
      for (int child : workload.children(task)) {
        if (--parentsLeft[child] == 0) {
          table.add(child);
        }
      }
    }
    return table.builder.build();
  }

  private void add(int task) {
    start[task] = new double[workload.machines()];
    Arrays.setAll(start[task], machine -> builder.earliest(task, machine));
    ready.add(task);
    rank(task);
  }

  private void rank(int task) {
    soonest[task] = Double.POSITIVE_INFINITY;
    second[task] = Double.POSITIVE_INFINITY;
    for (int machine = 0; machine < workload.machines(); machine++) {
      if (start[task][machine] < second[task]) {
        double end = start[task][machine] + workload.time(task, machine);
        second[task] = Math.min(second[task], Math.max(soonest[task], end));
        if (end < soonest[task]) {
          soonest[task] = end;
          best[task] = machine;
        }
      }
    }
  }

  private int mostUrgent(Urgency urgency) {
    int next = -1;
    double highest = 0;
    for (int i = 0; i < ready.size(); i++) {
      int task = ready.getInt(i);
      double value = urgency.of(soonest[task], second[task]);
      if (next < 0 || value > highest || (value == highest && task < next)) {
        next = task;
        highest = value;
      }
    }
    return next;
  }

  private void place(int placed) {
    int machine = best[placed];
    builder.place(placed, machine, start[placed][machine]);
    ready.rem(placed);
    start[placed] = PLACED;
    for (int i = 0; i < ready.size(); i++) {
      int task = ready.getInt(i);
      double before = start[task][machine];
      start[task][machine] = builder.earliestFrom(task, machine, before);
      if (start[task][machine] != before && before + workload.time(task, machine) <= second[task]) {
        rank(task);
      }
    }
  }
}
