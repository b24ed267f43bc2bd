package myrmex.colony.graph;

import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import myrmex.colony.graph.ListScheduler.Surcharge;

/**
 * Min-min on a graph: of the tasks whose parents are placed, the one that can end first is next.
 */
final class MinMin {
  /** About how many places may be tried in looking at tasks again. */
  private static final double MOST_TRIALS = 2e6;

  private MinMin() {}

  /**
   * A task's finish time only rises as others are placed, so it is worked out again only when the
   * task comes first. In a large graph the number of such looks for each placing is limited.
   */
  static Plan plan(TaskGraph graph, ListScheduler scheduler) {
    scheduler.clear(graph);
    double[] finish = new double[graph.tasks];
    int[] waitsFor = new int[graph.tasks];
    IntHeapPriorityQueue ready =
        new IntHeapPriorityQueue(
            (a, b) -> finish[a] != finish[b] ? Double.compare(finish[a], finish[b]) : a - b);
    for (int task = 0; task < graph.tasks; task++) {
      waitsFor[task] = graph.workload.parents(task).length;
      if (waitsFor[task] == 0) {
        finish[task] = scheduler.choose(task, Surcharge.NONE);
        ready.enqueue(task);
      }
    }
    double mostLooks = MOST_TRIALS / graph.tasks / graph.machines.count;
    int looks = 0;
    while (!ready.isEmpty()) {
      int task = ready.dequeueInt();
      finish[task] = scheduler.choose(task, Surcharge.NONE);
      if (!ready.isEmpty() && finish[task] > finish[ready.firstInt()] && ++looks < mostLooks) {
        ready.enqueue(task);
        continue;
      }
      looks = 0;
      scheduler.placeChosen(task);
      for (int child : graph.workload.children(task)) {
        if (--waitsFor[child] == 0) {
          finish[child] = scheduler.choose(child, Surcharge.NONE);
          ready.enqueue(child);
        }
      }
    }
    return scheduler.plan();
  }
}
