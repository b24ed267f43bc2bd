package myrmex.grid.compete;

import java.util.Comparator;

/**
 * A task whose parents have finished.
 *
 * @param sequence the order in which tasks became ready at its scheduler
 */
record ReadyTask(Request request, int task, long sequence) {
  /**
   * The oldest request goes first. Within it, the heaviest branch or else the task that was ready
   * first.
   */
  static Comparator<ReadyTask> order(boolean byBranchWeight) {
    return Comparator.<ReadyTask>comparingInt(ready -> ready.request.number)
        .thenComparingDouble(ready -> byBranchWeight ? -ready.branchWeight() : 0)
        .thenComparingLong(ReadyTask::sequence);
  }

  /** Never 0, so that a task without work still looks for its best element. */
  double branchWeight() {
    return Math.max(1e-9, request.branchWeights[task]);
  }
}
