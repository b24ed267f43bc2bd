package myrmex.queue.load;

import java.util.Arrays;
import myrmex.core.Curve;
import myrmex.core.TimeRange;
import myrmex.queue.Histogram;
import myrmex.queue.Run;

/**
 * Finds the period for which a log shows the whole load. A slice of a running cluster's log has
 * starts from long before it, and may have ends from after it, but only those of long jobs.
 */
final class LogSpan {
  /** A stretch at either end lies outside the slice if its load is under this share of the rest. */
  private static final double THIN = 0.8;

  private static final int LEAST_RUNS = 10;
  private static final double DAY_S = 86_400;

  private final Histogram minutes = new Histogram();
  private double firstStart = Double.POSITIVE_INFINITY;
  private double firstEnd = Double.POSITIVE_INFINITY;
  private double lastSubmit = Double.NEGATIVE_INFINITY;
  private double lastEnd = Double.NEGATIVE_INFINITY;
  private boolean anyRunning;

  void addEnded(Run run) {
    addStart(run);
    minutes.add(Math.ceil(run.durationS() / 60));
    firstEnd = run.endS() < firstEnd ? run.endS() : firstEnd;
    lastEnd = run.endS() > lastEnd ? run.endS() : lastEnd;
  }

  void addRunning(Run run) {
    addStart(run);
    anyRunning = true;
  }

  private void addStart(Run run) {
    double submit = run.startS() - (run.waitS() > 0 ? run.waitS() : 0);
    firstStart = run.startS() < firstStart ? run.startS() : firstStart;
    lastSubmit = submit > lastSubmit ? submit : lastSubmit;
  }

  /** Nothing runs in the part of a slot that the period cuts off. */
  Period periodOf(Curve load, TimeRange range) {
    long step = load.stepSeconds();
    double firstSlot = (double) load.times()[0];
    double lastSlotEnd = (double) load.lastTime() + step;
    if (!range.equals(TimeRange.ALL)) {
      // Runs that started outside the range hold cores in it too.
      return new Period(firstSlot, lastSlotEnd, false);
    }
    double to = anyRunning ? lastSlotEnd : lastEnd;
    // The curve of a busy log already leaves out the early starts.
    long from = load.times()[0];
    if (firstStart >= firstSlot) {
      from = (long) Math.ceil(firstEnd / step) * step;
      if (!hasLongLeadIn() || !isThin(load.until(from - 1), load.since(from))) {
        return new Period(firstStart, to, false);
      }
    }
    Curve slice = load.since(from);
    long closed = (long) Math.floor(lastSubmit / step) * step;
    if (isThin(slice.since(closed), slice.until(closed - 1))) {
      slice = slice.until(closed - 1);
      to = (double) closed;
    }
    boolean fallsOff = slice.value(slice.size() - 1) < meanOf(slice) / 2;
    return new Period((double) from, to, fallsOff && !anyRunning);
  }

  /** On a cluster that starts empty, the first run ends in about a typical run's time. */
  private boolean hasLongLeadIn() {
    return minutes.count() >= LEAST_RUNS
        && firstEnd - firstStart > Math.min(DAY_S, 3 * 60 * minutes.quantiles(0.5)[0]);
  }

  /** False if either is empty. */
  private static boolean isThin(Curve stretch, Curve rest) {
    return meanOf(stretch) < THIN * meanOf(rest);
  }

  private static double meanOf(Curve load) {
    return Arrays.stream(load.values()[Load.RUNNING]).average().orElse(Double.NaN);
  }
}
