package myrmex.queue.load;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import myrmex.core.Curve;

/**
 * The cores that run and wait in the cluster or in a queue, over a period.
 *
 * @param peakRunningCores the highest mean of one step of the log's own curve
 * @param meanWaitingCores NaN if the log has no waits
 * @param curve the running and the waiting cores, in wider steps
 */
public record Load(
    String name,
    double meanRunningCores,
    double peakRunningCores,
    double meanWaitingCores,
    Curve curve) {
  /** The curve's metrics. */
  public static final int RUNNING = 0;

  public static final int WAITING = 1;

  /** A queue has no load where it has no point, so the means are over all the covered seconds. */
  static Load of(String name, Curve fine, Period period, double coveredSeconds, long wideStep) {
    long step = fine.stepSeconds();
    LongArrayList times = new LongArrayList();
    DoubleArrayList[] means = {new DoubleArrayList(), new DoubleArrayList()};
    double running = 0;
    double waiting = Double.NaN;
    double peak = 0;
    for (int point = 0; point < fine.size(); ) {
      long wideSlot = Math.floorDiv(fine.times()[point], wideStep) * wideStep;
      double[] coreSeconds = new double[2];
      double seconds = 0;
      for (; point < fine.size() && fine.times()[point] < wideSlot + wideStep; point++) {
        double inside = period.overlap(fine.times()[point], step);
        if (inside > 0) {
          seconds += inside;
          coreSeconds[RUNNING] += fine.values()[RUNNING][point] * inside;
          coreSeconds[WAITING] += fine.values()[WAITING][point] * inside;
          // Nothing runs in the part of a slot that lies outside the period.
          running += fine.values()[RUNNING][point] * step;
          peak = Math.max(peak, fine.values()[RUNNING][point]);
        }
      }
      if (seconds > 0) {
        times.add(wideSlot);
        means[RUNNING].add(coreSeconds[RUNNING] / seconds);
        means[WAITING].add(coreSeconds[WAITING] / seconds);
        if (!Double.isNaN(coreSeconds[WAITING])) {
          waiting = coreSeconds[WAITING] + (Double.isNaN(waiting) ? 0 : waiting);
        }
      }
    }
    double[][] values = {means[RUNNING].toDoubleArray(), means[WAITING].toDoubleArray()};
    return new Load(
        name,
        running / coveredSeconds,
        Math.max(peak, running / coveredSeconds),
        waiting / coveredSeconds,
        new Curve(name, fine.kind(), fine.labels(), wideStep, times.toLongArray(), values));
  }
}
