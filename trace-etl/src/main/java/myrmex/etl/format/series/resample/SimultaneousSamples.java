package myrmex.etl.format.series.resample;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import myrmex.etl.derive.StateText;
import myrmex.etl.format.ReadOptions.Duplicates;
import myrmex.etl.schema.IngestHistory;
import myrmex.etl.table.Row;
import org.jspecify.annotations.Nullable;

/**
 * Makes one sample of the {@link SampleMapper} records that a series has at one time. A later
 * ingest corrects an earlier one. Values of one ingest that disagree follow the user's rule;
 * without one, the largest is taken and the conflict reported.
 */
final class SimultaneousSamples {
  /** A value, and where it stands in the input. The file is a number in its table. */
  record Reading(long ingest, int file, long line, double value) {}

  record Conflict(long time, int metric, Reading one, Reading other) {}

  private final Optional<Duplicates> rule;
  private final boolean[] given;
  private final double[] values;
  private final int[] counts;
  private final @Nullable Reading[] firsts;
  private long repeated;
  private long corrected;
  private @Nullable Conflict correction;

  SimultaneousSamples(int metrics, Optional<Duplicates> rule) {
    this.rule = rule;
    given = new boolean[metrics];
    values = new double[metrics];
    counts = new int[metrics];
    firsts = new Reading[metrics];
  }

  void save(DataOutput state) throws IOException {
    StateText.write(state, repeated, corrected);
  }

  /** Goes on from what {@link #save} wrote. */
  void resume(DataInput state) throws IOException {
    repeated = StateText.read(state);
    corrected = StateText.read(state);
  }

  /** Starts on another time. */
  void clear() {
    Arrays.fill(given, false);
    Arrays.fill(values, Double.NaN);
    Arrays.fill(firsts, null);
  }

  /** Takes the next record, in order of ingest and place. */
  @Nullable Conflict add(Row record) {
    Conflict conflict = null;
    boolean repeats = false;
    correction = null;
    for (int metric = 0; metric < values.length; metric++) {
      if (record.isNull(SampleMapper.FIRST_METRIC + metric)) {
        continue;
      }
      repeats |= given[metric];
      given[metric] = true;
      double value = record.getDouble(SampleMapper.FIRST_METRIC + metric);
      if (Double.isNaN(value)) {
        continue;
      }
      Reading reading =
          new Reading(
              record.getLong(SampleMapper.INGEST),
              record.getInt(SampleMapper.FILE),
              record.getLong(SampleMapper.LINE),
              value);
      Reading first = firsts[metric];
      if (first == null || reading.ingest() > first.ingest()) {
        if (first != null && value != values[metric]) {
          correction = new Conflict(record.getLong(SampleMapper.TIME), metric, first, reading);
        }
        firsts[metric] = reading;
        values[metric] = value;
        counts[metric] = 1;
      } else {
        // Tables of format version 1 hold the mean, and keep it.
        boolean stored = reading.ingest() == IngestHistory.UNKNOWN;
        if (value != first.value() && rule.isEmpty() && !stored) {
          conflict = new Conflict(record.getLong(SampleMapper.TIME), metric, first, reading);
        }
        values[metric] =
            switch (rule.orElse(stored ? Duplicates.MEAN : Duplicates.MAX)) {
              case LAST -> value;
              case MAX -> Math.max(values[metric], value);
              case MEAN -> values[metric] + (value - values[metric]) / ++counts[metric];
            };
      }
    }
    corrected += correction != null ? 1 : 0;
    repeated += repeats && correction == null && conflict == null ? 1 : 0;
    return conflict;
  }

  /** What the latest record corrected, if anything. */
  @Nullable Conflict correction() {
    return correction;
  }

  /** Whether any record was about this metric. */
  boolean has(int metric) {
    return given[metric];
  }

  /** NaN if all its cells were empty. */
  double value(int metric) {
    return values[metric];
  }

  long repeated() {
    return repeated;
  }

  long corrected() {
    return corrected;
  }
}
