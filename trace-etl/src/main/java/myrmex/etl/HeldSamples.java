package myrmex.etl;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Stream;

/**
 * Lays the samples of one series on the grid. A sample fills the slots from its own up to that of
 * its metric's next sample, or for its own step if the next is overdue, so a gap stays a gap. Times
 * are in microseconds.
 */
final class HeldSamples {
  /** A next sample is overdue after this many steps. */
  private static final double PATIENCE = 1.5;

  private static final long NONE = Long.MIN_VALUE;

  /** The slots from one up to another, which all have this value. */
  private record Run(long from, long to, double value) {}

  private final SeriesWriter out;
  private final SeriesGrid grid;
  private final boolean averages;
  private final Metric[] metrics;
  private final double[] values;
  private long written = NONE;
  private long held;
  private long merged;

  /** A slot with several samples gets their mean, or else the largest. */
  HeldSamples(SeriesWriter out, boolean averages) {
    this.out = out;
    this.grid = out.grid();
    this.averages = averages;
    this.values = new double[grid.metrics().size()];
    this.metrics = Stream.generate(Metric::new).limit(values.length).toArray(Metric[]::new);
  }

  /** Sets how long a metric's samples stand for, from the next one on. */
  void setStep(int metric, long step) {
    metrics[metric].step = step;
  }

  /** Takes a metric's next sample, which is NaN if its cell was empty. */
  void add(int metric, long time, double value) {
    metrics[metric].add(time, value);
  }

  /** Writes the slots that no sample from this time on can change. */
  void writeBefore(long time) throws IOException, InterruptedException {
    long open = time == Long.MAX_VALUE ? time : grid.slotOf(time);
    for (Metric metric : metrics) {
      open = Math.min(open, metric.firstOpenSlot(time));
    }
    while (true) {
      long from = open;
      for (Metric metric : metrics) {
        Run next = metric.runs.peek();
        from = next == null ? from : Math.min(from, Math.max(written, next.from()));
      }
      if (from == open) {
        return;
      }
      long to = open;
      for (int i = 0; i < metrics.length; i++) {
        Run next = metrics[i].runs.peek();
        values[i] = next != null && next.from() <= from ? next.value() : Double.NaN;
        to = next == null ? to : Math.min(to, next.from() <= from ? next.to() : next.from());
      }
      out.add(grid.startOf(from), grid.startOf(to), values);
      written = to;
      for (Metric metric : metrics) {
        if (!metric.runs.isEmpty() && metric.runs.element().to() == to) {
          metric.runs.remove();
        }
      }
    }
  }

  /** The values that repeat the one before, because their metric is slower than the grid. */
  long held() {
    return held;
  }

  /** The samples that share a slot with an earlier one. */
  long merged() {
    return merged;
  }

  private final class Metric {
    final Deque<Run> runs = new ArrayDeque<>();
    long step;

    // The latest sample, until it is known how long it holds.
    private long time = NONE;
    private long ownStep;
    private double value;

    // The slot of that sample, and what the samples before it have given that slot.
    private long slot = NONE;
    private double sofar = Double.NaN;
    private double weight;

    void add(long next, double nextValue) {
      if (time != NONE) {
        endAt(isOverdue(next) ? time + ownStep : next, slotOf(next, step));
      }
      time = next;
      ownStep = step;
      value = nextValue;
      slot = slotOf(next, step);
    }

    /** A sample that is a little early belongs to the coming slot. */
    private long slotOf(long at, long own) {
      long early = (long) (SampleRhythm.JITTER * Math.min(own, grid.step()));
      return Math.max(slot, grid.slotOf(at + early));
    }

    private boolean isOverdue(long next) {
      return next == Long.MAX_VALUE || next - time > PATIENCE * ownStep;
    }

    long firstOpenSlot(long now) {
      if (time != NONE && isOverdue(now) && (now == Long.MAX_VALUE || grid.slotOf(now) > slot)) {
        endAt(time + ownStep, now == Long.MAX_VALUE ? now : grid.slotOf(now));
      }
      return time == NONE ? Long.MAX_VALUE : slot;
    }

    /** Ends the latest sample's hold. No later sample lies before {@code nextSlot}. */
    private void endAt(long end, long nextSlot) {
      if (!Double.isNaN(value)) {
        double length = Math.max(1, Math.min(end, grid.startOf(slot + 1)) - time);
        merged += weight > 0 ? 1 : 0;
        sofar = weight == 0 ? value : combined(length);
        weight += length;
      }
      time = NONE;
      if (nextSlot > slot) {
        runs.add(new Run(slot, slot + 1, sofar));
        long to = Math.min(nextSlot, slotOf(end, ownStep));
        if (to > slot + 1) {
          runs.add(new Run(slot + 1, to, value));
          held += Double.isNaN(value) ? 0 : to - slot - 1;
        }
        sofar = Double.NaN;
        weight = 0;
      }
    }

    private double combined(double length) {
      return averages
          ? sofar + (value - sofar) * (length / (weight + length))
          : Math.max(sofar, value);
    }
  }
}
