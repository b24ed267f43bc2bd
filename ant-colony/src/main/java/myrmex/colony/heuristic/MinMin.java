package myrmex.colony.heuristic;

import myrmex.colony.Problem;
import myrmex.colony.Schedule;

/**
 * Min-min: repeatedly place the task with the earliest completion time, on the machine that gives
 * it. With each type's tasks sorted once, a step looks at one task per type, not at all tasks.
 */
public final class MinMin {
  private MinMin() {}

  /** Ties go to the task that comes first, and then to the machine that does. */
  public static Schedule schedule(Problem problem) {
    int[][] shortestFirst = problem.shortestFirst();
    int[] next = new int[problem.types()];
    PartialSchedule partial = new PartialSchedule(problem);
    for (int placed = 0; placed < problem.tasks(); placed++) {
      int bestTask = -1;
      int bestType = -1;
      double soonest = Double.POSITIVE_INFINITY;
      for (int type = 0; type < next.length; type++) {
        int[] order = shortestFirst[type];
        while (next[type] < order.length && !isOpen(problem, partial, order[next[type]], type)) {
          next[type]++;
        }
        if (next[type] < order.length) {
          int task = order[next[type]];
          double completion = partial.completion(task, type);
          boolean comesFirst =
              bestType < 0
                  || task < bestTask
                  || (task == bestTask && partial.freeFirst(type) < partial.freeFirst(bestType));
          if (completion < soonest || (completion == soonest && comesFirst)) {
            soonest = completion;
            bestTask = task;
            bestType = type;
          }
        }
      }
      partial.place(bestTask, bestType);
    }
    return partial.schedule();
  }

  private static boolean isOpen(Problem problem, PartialSchedule partial, int task, int type) {
    return !partial.isPlaced(task) && Double.isFinite(problem.timeOnType(task, type));
  }
}
