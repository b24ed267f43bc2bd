package myrmex.queue.usage;

import myrmex.core.Curve;
import myrmex.core.TimeRange;

/** Finds the period for which a log shows the load. */
final class LogSpan {
  private double firstStart = Double.POSITIVE_INFINITY;
  private double lastEnd = Double.NEGATIVE_INFINITY;
  private boolean anyRunning;

  void addEnded(Run run) {
    firstStart = run.startS() < firstStart ? run.startS() : firstStart;
    lastEnd = run.endS() > lastEnd ? run.endS() : lastEnd;
  }

  void addRunning(Run run) {
    anyRunning = true;
    addEnded(run);
  }

  /** Nothing runs in the part of a slot that the period cuts off. */
  Period periodOf(Curve load, TimeRange range) {
    double firstSlot = (double) load.times()[0];
    double lastSlotEnd = (double) load.lastTime() + load.stepSeconds();
    if (!range.equals(TimeRange.ALL)) {
      // Runs that started outside the range hold cores in it too.
      return new Period(firstSlot, lastSlotEnd, false);
    }
    // The curve of a log that begins on a running cluster leaves out the early starts.
    return new Period(
        Math.max(firstStart, firstSlot),
        anyRunning ? lastSlotEnd : lastEnd,
        firstStart < firstSlot && !anyRunning);
  }
}
