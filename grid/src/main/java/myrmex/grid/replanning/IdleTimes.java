package myrmex.grid.replanning;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;
import myrmex.grid.execution.Outlook;

/** When one resource is free, in a plan that is being made. */
final class IdleTimes {
  private final Outlook outlook;
  private final int resource;
  private double[] from = new double[4];
  private double[] to = new double[4];
  private int gaps = 1;

  IdleTimes(Outlook outlook, int resource) {
    this.outlook = outlook;
    this.resource = resource;
    from[0] = outlook.freeAt(resource);
    to[0] = Double.POSITIVE_INFINITY;
  }

  /** The first start from {@code ready} on at which the task fits. */
  double earliestStart(int task, double ready) {
    for (int gap = firstGapUntil(ready); ; gap++) {
      double start = Math.max(ready, from[gap]);
      if (outlook.end(task, resource, start) <= to[gap]) {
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
