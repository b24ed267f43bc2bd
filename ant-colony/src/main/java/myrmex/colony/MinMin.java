package myrmex.colony;

/**
 * Min-min: again and again, place the task that can finish soonest where it finishes soonest. With
 * each type's tasks sorted once, a step looks at one task per type, not at all tasks.
 */
final class MinMin {
  private MinMin() {}

  /** Ties go to the task that comes first, and then to the machine that does. */
  static Schedule schedule(Problem problem) {
    int[][] shortestFirst = problem.shortestFirst();
    int[] next = new int[problem.types()];
    Loads loads = new Loads(problem);
    for (int placed = 0; placed < problem.tasks(); placed++) {
      int bestTask = -1;
      int bestType = -1;
      double soonest = Double.POSITIVE_INFINITY;
      for (int type = 0; type < next.length; type++) {
        int[] order = shortestFirst[type];
        while (next[type] < order.length && !isOpen(problem, loads, order[next[type]], type)) {
          next[type]++;
        }
        if (next[type] < order.length) {
          int task = order[next[type]];
          double completion = loads.completion(task, type);
          boolean comesFirst =
              bestType < 0
                  || task < bestTask
                  || (task == bestTask && loads.freeFirst(type) < loads.freeFirst(bestType));
          if (completion < soonest || (completion == soonest && comesFirst)) {
            soonest = completion;
            bestTask = task;
            bestType = type;
          }
        }
      }
      loads.place(bestTask, bestType);
    }
    return loads.schedule();
  }

  private static boolean isOpen(Problem problem, Loads loads, int task, int type) {
    return !loads.isPlaced(task) && Double.isFinite(problem.timeOnType(task, type));
  }
}
