package myrmex.colony.arrival;

import java.util.Arrays;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;

/** Cuts time into periods that are short where a first timeline has a long queue. */
final class Periods {
  private static final int CELLS = 1 << 14;

  /** A better timeline may start its last task later than the first one does. */
  private static final double MARGIN = 1.2;

  /** Periods lie as densely as this power of the queue, to which a little is added. */
  private static final double DENSITY_POWER = 0.2;

  private static final double NO_QUEUE = 0.01;

  private final double first;
  private final double width;

  /** How many tasks wait at some time in each cell of an even grid. */
  private final int[] queue = new int[CELLS + 2];

  /** Some task must wait in the timeline. */
  Periods(Workload workload, Timeline timeline) {
    double from = Double.POSITIVE_INFINITY;
    double to = 0;
    for (int task = 0; task < workload.tasks(); task++) {
      from = Math.min(from, workload.release(task));
      to = Math.max(to, timeline.start(task));
    }
    first = from;
    width = Math.max(Double.MIN_NORMAL, (to - from) * MARGIN / CELLS);
    for (int task = 0; task < workload.tasks(); task++) {
      if (timeline.start(task) > workload.release(task)) {
        queue[cell(workload.release(task))]++;
        queue[cell(timeline.start(task)) + 1]--;
      }
    }
    for (int cell = 1; cell < queue.length; cell++) {
      queue[cell] += queue[cell - 1];
    }
  }

  private int cell(double time) {
    return (int) Math.min(CELLS, (time - first) / width);
  }

  int waiting(double time) {
    return queue[cell(time)];
  }

  /** The rising edges of at most so many periods. The first is the first release. */
  double[] edges(int periods) {
    double[] density = new double[CELLS];
    Arrays.setAll(density, cell -> StrictMath.pow(queue[cell] + NO_QUEUE, DENSITY_POWER));
    double each = Arrays.stream(density).sum() / periods;
    double[] edges = new double[periods + 1];
    double sum = 0;
    int cell = 0;
    for (int edge = 0; edge <= periods; edge++) {
      while (cell < CELLS - 1 && sum + density[cell] < edge * each) {
        sum += density[cell++];
      }
      edges[edge] = first + width * (cell + (edge * each - sum) / density[cell]);
    }
    return Arrays.stream(edges).sorted().distinct().toArray();
  }
}
