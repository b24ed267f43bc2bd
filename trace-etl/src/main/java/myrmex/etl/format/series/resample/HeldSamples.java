package myrmex.etl.format.series.resample;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Stream;
import myrmex.etl.derive.SeriesWriter;
import myrmex.etl.derive.StateText;
import myrmex.etl.schema.SeriesGrid;

/**
 * Lays the samples of one series on the grid. A sample holds until its metric's next, or for its
 * own step if the next is overdue, so a gap stays a gap. It fills the slots that it covers most of,
 * or else the one that holds its middle. Times are in microseconds.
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

  /**
   * Sets how long a metric's samples stand for, from the next one on. Their usual lag behind the
   * grid is taken off, so that jitter cannot carry one into its neighbour's slot.
   */
  void setStep(int metric, long step, long lag) {
    metrics[metric].step = step;
    metrics[metric].lag = lag;
  }

  /** Sets the step of a metric's cells that are not empty, or 0 if they have no steady one. */
  void setStepOfValues(int metric, long step) {
    metrics[metric].stepOfValues = step;
  }

  /** Takes a metric's next sample, which is NaN if its cell was empty. */
  void add(int metric, long time, double value) {
    metrics[metric].add(time, value);
  }

  /** Writes the slots that no sample from this time on can change. */
  void writeBefore(long time) throws IOException, InterruptedException {
    long earliest = time == Long.MAX_VALUE ? time : time - grid.step();
    long open = time == Long.MAX_VALUE ? time : grid.slotOf(earliest);
    for (Metric metric : metrics) {
      open = Math.min(open, metric.firstOpenSlot(earliest));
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

  void save(DataOutput state) throws IOException {
    StateText.write(state, written, held, merged);
    for (Metric metric : metrics) {
      metric.save(state);
    }
  }

  /** Goes on from what {@link #save} wrote. */
  void resume(DataInput state) throws IOException {
    written = StateText.read(state);
    held = StateText.read(state);
    merged = StateText.read(state);
    for (Metric metric : metrics) {
      metric.resume(state);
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
    long stepOfValues;
    long lag;

    // The latest sample, until it is known how long it holds.
    private long time = NONE;
    private long ownStep;
    private double value;

    // The last slot that the samples before it reached, and what they gave it.
    private long slot = NONE;
    private double sofar;
    private double weight;

    void add(long at, double nextValue) {
      long next = Math.max(at - lag, time);
      boolean sparse = stepOfValues > PATIENCE * step;
      if (time != NONE) {
        if (sparse && Double.isNaN(nextValue) && next - time < ownStep - step / 2) {
          return; // The row is about other metrics: this one is not due yet.
        }
        endAt(isOverdue(next) ? time + ownStep : next);
      }
      time = next;
      ownStep = sparse && !Double.isNaN(nextValue) ? stepOfValues : step;
      value = nextValue;
    }

    private boolean isOverdue(long next) {
      return next == Long.MAX_VALUE || next - time > PATIENCE * ownStep;
    }

    /** No sample will come before this time. */
    long firstOpenSlot(long earliest) {
      if (time != NONE && isOverdue(earliest)) {
        endAt(time + ownStep);
      }
      if (time == NONE && (earliest == Long.MAX_VALUE || grid.slotOf(earliest) > slot)) {
        closeSlot();
      }
      return slot != NONE ? slot : time != NONE ? grid.slotOf(time) : Long.MAX_VALUE;
    }

    /** Ends the latest sample's hold. */
    private void endAt(long end) {
      long length = Math.max(1, Math.min(end - time, grid.step()));
      long first = Math.max(slot, grid.slotOf(time + length / 2));
      long last = grid.slotOf(end - grid.step() / 2);
      addTo(first, length);
      if (last > first) {
        closeSlot();
        if (last > first + 1) {
          runs.add(new Run(first + 1, last, value));
        }
        addTo(last, length);
        held += Double.isNaN(value) ? 0 : last - first;
      }
      time = NONE;
    }

    private void addTo(long target, long length) {
      if (target != slot) {
        closeSlot();
        slot = target;
        sofar = Double.NaN;
        weight = 0;
      }
      if (Double.isNaN(value)) {
        return;
      }
      if (weight == 0) {
        sofar = value;
      } else {
        merged++;
        sofar =
            averages
                ? sofar + (value - sofar) * (length / (weight + length))
                : Math.max(sofar, value);
      }
      weight += length;
    }

    void save(DataOutput state) throws IOException {
      StateText.write(state, step, stepOfValues, lag, time, ownStep, slot, runs.size());
      for (Run run : runs) {
        StateText.write(state, run.from(), run.to());
        state.writeDouble(run.value());
      }
      state.writeDouble(value);
      state.writeDouble(sofar);
      state.writeDouble(weight);
    }

    void resume(DataInput state) throws IOException {
      step = StateText.read(state);
      stepOfValues = StateText.read(state);
      lag = StateText.read(state);
      time = StateText.read(state);
      ownStep = StateText.read(state);
      slot = StateText.read(state);
      for (long left = StateText.read(state); left > 0; left--) {
        runs.add(new Run(StateText.read(state), StateText.read(state), state.readDouble()));
      }
      value = state.readDouble();
      sofar = state.readDouble();
      weight = state.readDouble();
    }

    private void closeSlot() {
      if (slot != NONE) {
        runs.add(new Run(slot, slot + 1, sofar));
        slot = NONE;
      }
    }
  }
}
