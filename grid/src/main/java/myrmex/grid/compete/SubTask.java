package myrmex.grid.compete;

import java.util.Comparator;

/**
 * A task whose parents have finished.
 *
 * @param turn counts the tasks that became ready at its scheduler
 */
record SubTask(Request request, int task, long turn) {
  /**
   * The oldest request goes first. Within it, the heaviest branch or else the task that was ready
   * first.
   */
  static Comparator<SubTask> order(boolean byBranchWeight) {
    return Comparator.<SubTask>comparingInt(ready -> ready.request.number)
        .thenComparingDouble(ready -> byBranchWeight ? -ready.branchWeight() : 0)
        .thenComparingLong(SubTask::turn);
  }

  /** Never 0, so that a task without work still looks for its best element. */
  double branchWeight() {
    return Math.max(1e-9, request.branchWeights[task]);
  }
}
