package myrmex.etl.format.series.resample;

import java.io.DataInput;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;
import myrmex.etl.derive.Checkpoints;
import myrmex.etl.derive.Derivation;
import myrmex.etl.derive.Periods;
import myrmex.etl.derive.SeriesReducer;
import myrmex.etl.derive.StateText;
import myrmex.etl.format.ReadOptions;
import myrmex.etl.format.series.resample.SimultaneousSamples.Conflict;
import myrmex.etl.mapreduce.Count;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.mapreduce.TaskSetting;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.schema.SeriesKind;
import myrmex.etl.table.Column;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.text.LocalClock;
import org.apache.hadoop.io.DataOutputBuffer;
import org.jspecify.annotations.Nullable;

/** Puts the samples of each series on the grid, in order of time. */
public final class SampleSeries extends SeriesReducer {
  /** How far each series has come at a cut. */
  static final Table STATE =
      new Table(
          Checkpoints.STATE_PREFIX + "series",
          List.of(
              Column.required("series", Column.Kind.TEXT),
              Column.required("state", Column.Kind.TEXT)));

  /** More conflicts than this in a series are two things under one name, and no strays. */
  private static final double STRAY_SHARE = 0.01;

  private static final int MOST_STRAYS = 1000;

  private static final long NONE = Long.MIN_VALUE;

  /** Clocks change on the quarter hour. */
  private static final long QUARTER_HOUR = 900 * SeriesGrid.SECOND;

  private final Map<Long, Boolean> repeats = new HashMap<>();

  @SuppressWarnings("NullAway.Init") // Hadoop calls setup first.
  private Resampling.Settings settings;

  SampleSeries() {
    super(
        Count.REPEATED_SAMPLES,
        Count.CORRECTED_SAMPLES,
        Count.CONFLICTING_SAMPLES,
        Count.MERGED_VALUES,
        Count.HELD_VALUES,
        Count.EMPTY_SLOTS);
  }

  public static void derive(Derivation derivation, ReadOptions options)
      throws IOException, InterruptedException {
    new Resampling(derivation)
        .derive(options.zone().isPresent(), options.duplicates().orElse(null));
  }

  @Override
  protected void setup(Context task) {
    super.setup(task);
    settings = TaskSetting.get(task.getConfiguration(), Resampling.Settings.class);
  }

  @Override
  protected void reduce(SortKey key, Iterable<Row> records, Context out)
      throws IOException, InterruptedException {
    OneSeries one = new OneSeries(key.groupTexts().get(0), out);
    for (Row record : records) {
      if (!record.isNull(SampleMapper.TIME)) {
        one.take(record);
      } else if (record.isNull(SampleMapper.STATE)) {
        series().label(record, SampleMapper.FIRST_LABEL);
      } else {
        one.resume(StateText.open(record.getText(SampleMapper.STATE)));
      }
    }
    one.finish();
  }

  private final class OneSeries {
    private final String name;
    private final Context out;
    private final int metrics = series().grid().metrics().size();
    private final HeldSamples slots = new HeldSamples(series(), settings.averages());
    private final SimultaneousSamples now =
        new SimultaneousSamples(metrics, Optional.ofNullable(settings.rule()));
    private @Nullable Conflict firstConflict;
    private long conflicts;
    private long time = NONE;
    private long first = NONE;
    private long times;
    private int nextCut;

    OneSeries(String name, Context out) {
      this.name = name;
      this.out = out;
      series().begin(SeriesKind.GIVEN, name);
    }

    /** Takes a sample, or the start of a stretch. */
    void take(Row record) throws IOException, InterruptedException {
      if (record.getLong(SampleMapper.TIME) != time) {
        advanceTo(record.getLong(SampleMapper.TIME));
        first = times++ == 0 ? time : first;
        series().requireWithinLimit(first, time);
        slots.writeBefore(time);
      }
      if (record.isNull(SampleMapper.INGEST)) {
        setStep(record);
        return;
      }
      Conflict conflict = now.add(record);
      Conflict correction = now.correction();
      if (correction != null && settings.rule() == null && mayBeRepeatedHour(correction)) {
        throw refusal(name, correction);
      }
      if (conflict != null) {
        firstConflict = firstConflict == null ? conflict : firstConflict;
        if (++conflicts > MOST_STRAYS || !mayBeStray(conflict)) {
          throw refusal(name, conflict);
        }
      }
    }

    private void setStep(Row stretch) {
      int metric = stretch.getInt(SampleMapper.STRETCH_METRIC);
      long step = stretch.getLong(SampleMapper.STRETCH_STEP) * SeriesGrid.SECOND;
      if (metric < metrics) {
        slots.setStep(metric, step, stretch.getLong(SampleMapper.STRETCH_LAG));
      } else {
        slots.setStepOfValues(metric - metrics, step);
      }
    }

    /** Hands on the sample of the current time, and saves the state at each cut up to the next. */
    private void advanceTo(long next) throws IOException, InterruptedException {
      for (int metric = 0; metric < metrics; metric++) {
        if (now.has(metric)) {
          slots.add(metric, time, now.value(metric));
        }
      }
      now.clear();
      Periods periods = series().periods();
      for (; nextCut < periods.cuts().length && periods.cuts()[nextCut] <= next; nextCut++) {
        if (times > 0) {
          out.write(Periods.table(STATE, periods.endedBy(nextCut)), save(periods.cuts()[nextCut]));
        }
      }
      time = next;
    }

    private Row save(long cut) throws IOException, InterruptedException {
      DataOutputBuffer state = new DataOutputBuffer();
      slots.writeBefore(cut);
      series().endPeriod(cut, state);
      slots.save(state);
      now.save(state);
      StateText.write(state, first, times, conflicts);
      Row row = new Row(STATE);
      row.setText(0, name);
      row.setText(1, StateText.of(state));
      return row;
    }

    void resume(DataInput state) throws IOException {
      series().resume(state);
      slots.resume(state);
      now.resume(state);
      first = StateText.read(state);
      times = StateText.read(state);
      conflicts = StateText.read(state);
    }

    void finish() throws IOException, InterruptedException {
      if (firstConflict != null && conflicts > STRAY_SHARE * times) {
        throw refusal(name, firstConflict);
      }
      advanceTo(Long.MAX_VALUE);
      slots.writeBefore(Long.MAX_VALUE);
      endSeries();
      count(Count.REPEATED_SAMPLES, now.repeated());
      count(Count.CORRECTED_SAMPLES, now.corrected());
      count(Count.CONFLICTING_SAMPLES, conflicts);
      count(Count.MERGED_VALUES, slots.merged());
      count(Count.HELD_VALUES, slots.held());
      count(Count.EMPTY_SLOTS, series().emptySlots());
    }
  }

  /** Two files that disagree may be a correction, and a repeated hour shifts all times. */
  private boolean mayBeStray(Conflict conflict) {
    return conflict.one().file() == conflict.other().file() && !mayBeRepeatedHour(conflict);
  }

  private boolean mayBeRepeatedHour(Conflict conflict) {
    return !settings.zoned()
        && repeats.computeIfAbsent(
            Math.floorDiv(conflict.time(), QUARTER_HOUR),
            quarter -> LocalClock.repeatsSomewhere(quarter * QUARTER_HOUR));
  }

  private BadInputException refusal(String name, Conflict conflict) {
    boolean oneFile = conflict.one().file() == conflict.other().file();
    String cause;
    if (mayBeRepeatedHour(conflict)) {
      cause =
          "If the times are local and the clocks went back, ingest all files with their --time-zone, such as Europe/Berlin.";
    } else if (oneFile) {
      cause =
          "If another column tells them apart, give it as --column metric=HEADER or --column series=HEADER.";
    } else {
      cause = "If one file corrects the other, ingest the older first and --append the newer.";
    }
    return new BadInputException(
        "%s line %d and %sline %d disagree: the series %s has %s %s and %s at %s.\n%s Otherwise choose with --duplicates last, max or mean."
            .formatted(
                settings.sources().get(conflict.one().file()),
                conflict.one().line(),
                oneFile ? "" : settings.sources().get(conflict.other().file()) + " ",
                conflict.other().line(),
                BadInputException.quote(name),
                series().grid().metrics().get(conflict.metric()),
                TypedNumber.format(conflict.one().value()),
                TypedNumber.format(conflict.other().value()),
                Instant.EPOCH.plus(conflict.time(), ChronoUnit.MICROS),
                cause));
  }
}
