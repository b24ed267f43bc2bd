package myrmex.grid.replanning;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;
import myrmex.grid.execution.TimeEstimator;

/** The idle intervals of one resource in a partial plan, for HEFT's insertion policy. */
final class IdleSlots {
  private final TimeEstimator estimator;
  private final int resource;
  private double[] from = new double[4];
  private double[] to = new double[4];
  private int gaps = 1;

  IdleSlots(TimeEstimator estimator, int resource) {
    this.estimator = estimator;
    this.resource = resource;
    from[0] = estimator.freeAt(resource);
    to[0] = Double.POSITIVE_INFINITY;
  }

  /** The first start from {@code ready} on at which the task fits. */
  double earliestStart(int task, double ready) {
    for (int gap = firstGapUntil(ready); ; gap++) {
      double start = Math.max(ready, from[gap]);
      if (estimator.end(task, resource, start) <= to[gap]) {
        return start;
      }
    }
  }

  void take(double start, double end) {
    int gap = firstGapUntil(end);
    if (start > from[gap]) {
      from = DoubleArrays.grow(from, gaps + 1);
      to = DoubleArrays.grow(to, gaps + 1);
      System.arraycopy(from, gap, from, gap + 1, gaps - gap);
      System.arraycopy(to, gap, to, gap + 1, gaps - gap);
      gaps++;
      to[gap++] = start;
    }
    from[gap] = end;
  }

  /** The first gap that lasts up to this time. */
  private int firstGapUntil(double time) {
    int found = Arrays.binarySearch(to, 0, gaps, time);
    return found >= 0 ? found : -found - 1;
  }
}
