package myrmex.grid.compete;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Each task in turn takes its cheapest element. */
final class GreedyMatcher implements Matcher {
  @Override
  public int batch() {
    return 1;
  }

  @Override
  public double effort(int tasks) {
    return tasks;
  }

  @Override
  public int[] match(int tasks, int elements, Cost cost) {
    return Arrays.copyOf(ordering(tasks, elements, cost), tasks);
  }

  /** All elements: first that of each task, and then the unused ones. */
  static int[] ordering(int tasks, int elements, Cost cost) {
    int[] order = IntStream.range(0, elements).toArray();
    for (int task = 0; task < tasks; task++) {
      int best = task;
      double least = Double.POSITIVE_INFINITY;
      for (int place = task; place < elements; place++) {
        double seconds = cost.of(task, order[place]);
        if (seconds < least) {
          least = seconds;
          best = place;
        }
      }
      IntArrays.swap(order, task, best);
    }
    return order;
  }
}
