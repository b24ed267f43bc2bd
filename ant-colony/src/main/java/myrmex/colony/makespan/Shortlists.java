package myrmex.colony.makespan;

import it.unimi.dsi.fastutil.doubles.DoubleComparators;
import it.unimi.dsi.fastutil.doubles.DoubleHeapPriorityQueue;
import java.util.Arrays;
import myrmex.colony.Problem;

/**
 * For each machine type, the lowest few scores that were offered, and so the threshold for being
 * among them.
 */
final class Shortlists {
  private final DoubleHeapPriorityQueue[] lowest;
  private final long[] length;

  Shortlists(Problem problem, int perMachine) {
    lowest = new DoubleHeapPriorityQueue[problem.types()];
    length = new long[problem.types()];
    Arrays.setAll(
        lowest, type -> new DoubleHeapPriorityQueue(DoubleComparators.OPPOSITE_COMPARATOR));
    Arrays.setAll(length, type -> (long) perMachine * problem.machinesOf(type).length);
  }

  void offer(int type, double score) {
    if (lowest[type].size() < length[type]) {
      lowest[type].enqueue(score);
    } else if (length[type] > 0 && score < lowest[type].firstDouble()) {
      lowest[type].dequeueDouble();
      lowest[type].enqueue(score);
    }
  }

  boolean admits(int type, double score) {
    return !lowest[type].isEmpty() && score <= lowest[type].firstDouble();
  }
}
