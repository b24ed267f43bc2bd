package myrmex.queue.usage;

import java.util.DoubleSummaryStatistics;
import myrmex.core.Curve;
import myrmex.core.TimeRange;

/**
 * Finds the period for which a log shows the whole load. A log of the jobs that ended in some days
 * has starts from long before them, but only those of the longest jobs.
 */
final class LogSpan {
  /** If so many ends are missing before the first, the log began on a running cluster. */
  private static final int MISSING_ENDS = 20;

  private final DoubleSummaryStatistics ends = new DoubleSummaryStatistics();
  private final Histogram startHours = new Histogram();
  private double firstStart = Double.POSITIVE_INFINITY;
  private boolean anyRunning;

  void addEnded(Run run) {
    if (!Double.isNaN(run.startS() + run.endS())) {
      firstStart = Math.min(firstStart, run.startS());
      startHours.add(Math.floor(run.startS() / Run.HOUR));
      ends.accept(run.endS());
    }
  }

  void addRunning(Run run) {
    anyRunning = true;
    firstStart = run.startS() < firstStart ? run.startS() : firstStart;
  }

  private boolean isSlice() {
    double firstEnd = ends.getMin();
    double missing = ends.getCount() * (firstEnd - firstStart) / (ends.getMax() - firstEnd);
    return missing >= MISSING_ENDS && startHours.quantiles(0.5)[0] * Run.HOUR > firstEnd;
  }

  /** No load lies in the part of a slot that the period cuts off. */
  Period periodOf(Curve load, TimeRange range) {
    double step = (double) load.stepSeconds();
    double firstSlot = (double) load.times()[0];
    double lastSlotEnd = load.lastTime() + step;
    boolean slice = isSlice();
    double from =
        slice
            ? Math.ceil(ends.getMin() / step) * step
            : range.sinceSeconds() == null ? firstStart : firstSlot;
    // In a range, runs that started before it may outlast all that started in it.
    double to = anyRunning || !range.equals(TimeRange.ALL) ? lastSlotEnd : ends.getMax();
    return new Period(
        Math.max(from, firstSlot), to, slice && !anyRunning && range.equals(TimeRange.ALL));
  }
}
