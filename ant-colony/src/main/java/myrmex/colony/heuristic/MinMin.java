package myrmex.colony.heuristic;

import myrmex.colony.Problem;
import myrmex.colony.Schedule;

/**
 * Min-min: repeatedly place the task with the earliest completion time, on the machine that gives
 * it. With each type's tasks sorted once, a step looks at one task per type, not at all tasks.
 */
public final class MinMin {
  private static final int NONE = -1;

  private final Problem problem;
  private final PartialSchedule partial;
  private final int[][] shortestFirst;

  /**
   * For each type: its shortest open task, that task's time, and the place after it in the order.
   */
  private final int[] head;

  private final double[] headTime;
  private final int[] next;

  private MinMin(Problem problem) {
    this.problem = problem;
    this.partial = new PartialSchedule(problem);
    this.shortestFirst = problem.shortestFirst();
    this.head = new int[problem.types()];
    this.headTime = new double[head.length];
    this.next = new int[head.length];
    for (int type = 0; type < head.length; type++) {
      advance(type);
    }
  }

  /** Ties go to the task that comes first, and then to the machine that does. */
  public static Schedule schedule(Problem problem) {
    MinMin search = new MinMin(problem);
    for (int placed = 0; placed < problem.tasks(); placed++) {
      search.placeNext();
    }
    return search.partial.schedule();
  }

  private void placeNext() {
    int best = -1;
    double soonest = Double.POSITIVE_INFINITY;
    for (int type = 0; type < head.length; type++) {
      if (head[type] != NONE) {
        double completion = partial.freeAt(type) + headTime[type];
        if (completion < soonest || (completion == soonest && comesFirst(type, best))) {
          soonest = completion;
          best = type;
        }
      }
    }
    int task = head[best];
    partial.place(task, best);
    for (int type = 0; type < head.length; type++) {
      if (head[type] == task) {
        advance(type);
      }
    }
  }

  private boolean comesFirst(int type, int other) {
    return head[type] == head[other]
        ? partial.freeFirst(type) < partial.freeFirst(other)
        : head[type] < head[other];
  }

  private void advance(int type) {
    int[] order = shortestFirst[type];
    head[type] = NONE;
    while (head[type] == NONE && next[type] < order.length) {
      int task = order[next[type]++];
      if (!partial.isPlaced(task)) {
        headTime[type] = problem.timeOnType(task, type);
        head[type] = Double.isFinite(headTime[type]) ? task : NONE;
      }
    }
  }
}
