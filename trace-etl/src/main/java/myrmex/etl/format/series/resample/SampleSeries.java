package myrmex.etl.format.series.resample;

import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;
import myrmex.etl.derive.Derivation;
import myrmex.etl.derive.SeriesReducer;
import myrmex.etl.format.series.LocalClock;
import myrmex.etl.format.series.SeriesLayout;
import myrmex.etl.format.series.SeriesOptions;
import myrmex.etl.format.series.SeriesOptions.Duplicates;
import myrmex.etl.format.series.resample.SimultaneousSamples.Conflict;
import myrmex.etl.mapreduce.Count;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.schema.SeriesKind;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.TableFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** Builds {@code series} from {@code samples}: one job finds the steps, and one fills the grid. */
public final class SampleSeries extends SeriesReducer {
  private static final String USUAL_STEP = "myrmex.series.usual-step";
  private static final String AVERAGES = "myrmex.series.averages";
  private static final String DUPLICATES = "myrmex.series.duplicates";
  private static final String ZONED = "myrmex.series.zoned";
  private static final String FOLDER = "myrmex.series.folder";

  /** More conflicts than this in a series are two things under one name, and no strays. */
  private static final double STRAY_SHARE = 0.01;

  private static final int MOST_STRAYS = 1000;

  private static final long NONE = Long.MIN_VALUE;

  /** Clocks change on the quarter hour. */
  private static final long QUARTER_HOUR = 900 * SeriesGrid.SECOND;

  private final Map<Long, Boolean> repeats = new HashMap<>();
  private boolean zoned;
  private Optional<Duplicates> rule = Optional.empty();

  SampleSeries() {
    super(
        Count.REPEATED_SAMPLES,
        Count.CORRECTED_SAMPLES,
        Count.CONFLICTING_SAMPLES,
        Count.MERGED_VALUES,
        Count.HELD_VALUES,
        Count.EMPTY_SLOTS);
  }

  public static void derive(Derivation derivation, SeriesOptions options)
      throws IOException, InterruptedException {
    List<String> metrics = SampleFile.metricsIn(derivation.tables());
    List<RowInput.Part> input = new ArrayList<>(SampleFile.partsOf(derivation.tables()));
    Dataset survey = StepSurvey.run(derivation, input, metrics);
    StepChoice choice = new StepChoice();
    survey.scan(
        StepSurvey.TABLE,
        row -> {
          if (row.getInt(StepSurvey.METRIC) < metrics.size()) {
            choice.add(StepSurvey.rhythmOf(row), row.getLong(StepSurvey.LENGTH));
          }
        });
    input.addAll(RowInput.partsOf(survey, StepSurvey.TABLE.name(), StepSurvey.TABLE.columnNames()));

    Job job = derivation.job(SeriesGrid.TABLE, input, SampleMapper.class, SampleSeries.class);
    Configuration conf = job.getConfiguration();
    long step = derivation.stepOr(choice.step());
    SeriesGrid.ofSeconds(step, choice.phaseAt(step), metrics).storeIn(conf);
    conf.setLong(USUAL_STEP, choice.usualStep());
    conf.setBoolean(AVERAGES, derivation.hasGivenStep());
    conf.set(FOLDER, derivation.tables().root().toUri().toString());
    conf.setBoolean(ZONED, options.zone().isPresent());
    options.duplicates().ifPresent(rule -> conf.set(DUPLICATES, rule.name()));
    derivation.run(job);
  }

  /** The step of the median sample, in seconds. */
  static long usualStep(Configuration conf) {
    return conf.getLong(USUAL_STEP, 0);
  }

  @Override
  protected void setup(Context task) {
    super.setup(task);
    zoned = task.getConfiguration().getBoolean(ZONED, false);
    rule = Optional.ofNullable(task.getConfiguration().get(DUPLICATES)).map(Duplicates::valueOf);
  }

  @Override
  protected void reduce(SortKey key, Iterable<Row> records, Context out)
      throws IOException, InterruptedException {
    Configuration conf = out.getConfiguration();
    String name = key.groupTexts().get(0);
    series().begin(SeriesKind.GIVEN, name);
    int metrics = series().grid().metrics().size();
    HeldSamples slots = new HeldSamples(series(), conf.getBoolean(AVERAGES, false));
    SimultaneousSamples now = new SimultaneousSamples(metrics, rule);
    Row labels = new Row(SeriesGrid.LABELS.size());
    List<Conflict> conflicts = new ArrayList<>();
    long time = NONE;
    long first = NONE;
    long times = 0;
    for (Row record : records) {
      if (record.getLong(SampleMapper.TIME) != time) {
        place(time, now, labels, slots);
        time = record.getLong(SampleMapper.TIME);
        first = times++ == 0 ? time : first;
        series().requireWithinLimit(first, time);
        slots.writeBefore(time);
      }
      if (record.isNull(SampleMapper.INGEST)) {
        setStep(record, metrics, slots);
        continue;
      }
      keepLeastLabels(record, labels);
      Conflict conflict = now.add(record);
      Conflict correction = now.correction();
      if (correction != null && rule.isEmpty() && mayBeRepeatedHour(correction)) {
        throw refusal(name, correction, conf);
      }
      if (conflict != null) {
        conflicts.add(conflict);
        if (!mayBeStray(conflict) || conflicts.size() > MOST_STRAYS) {
          throw refusal(name, conflict, conf);
        }
      }
    }
    if (conflicts.size() > STRAY_SHARE * times) {
      throw refusal(name, conflicts.get(0), conf);
    }
    place(time, now, labels, slots);
    slots.writeBefore(Long.MAX_VALUE);
    endSeries();
    count(Count.REPEATED_SAMPLES, now.repeated());
    count(Count.CORRECTED_SAMPLES, now.corrected());
    count(Count.CONFLICTING_SAMPLES, conflicts.size());
    count(Count.MERGED_VALUES, slots.merged());
    count(Count.HELD_VALUES, slots.held());
    count(Count.EMPTY_SLOTS, series().emptySlots());
  }

  private static void setStep(Row stretch, int metrics, HeldSamples slots) {
    int metric = stretch.getInt(SampleMapper.STRETCH_METRIC);
    long step = stretch.getLong(SampleMapper.STRETCH_STEP) * SeriesGrid.SECOND;
    if (metric < metrics) {
      slots.setStep(metric, step, stretch.getLong(SampleMapper.STRETCH_LAG));
    } else {
      slots.setStepOfValues(metric - metrics, step);
    }
  }

  /** Of the labels at one time, the first in the alphabet counts, whatever the rows' order. */
  private static void keepLeastLabels(Row record, Row labels) {
    for (int label = 0; label < SeriesGrid.LABELS.size(); label++) {
      int column = SampleMapper.FIRST_LABEL + label;
      if (labels.isNull(label)
          || (!record.isNull(column)
              && record.getString(column).compareTo(labels.getString(label)) < 0)) {
        labels.copy(label, record, column);
      }
    }
  }

  /** Hands on what was gathered for one time. */
  private void place(long time, SimultaneousSamples now, Row labels, HeldSamples slots) {
    series().label(labels, 0);
    labels.clear();
    for (int metric = 0; metric < series().grid().metrics().size(); metric++) {
      if (now.has(metric)) {
        slots.add(metric, time, now.value(metric));
      }
    }
    now.clear();
  }

  /** Two files that disagree may be a correction, and a repeated hour shifts all times. */
  private boolean mayBeStray(Conflict conflict) {
    return conflict.one().file() == conflict.other().file() && !mayBeRepeatedHour(conflict);
  }

  private boolean mayBeRepeatedHour(Conflict conflict) {
    return !zoned
        && repeats.computeIfAbsent(
            Math.floorDiv(conflict.time(), QUARTER_HOUR),
            quarter -> LocalClock.repeatsSomewhere(quarter * QUARTER_HOUR));
  }

  private BadInputException refusal(String name, Conflict conflict, Configuration conf)
      throws IOException {
    List<TableFile> files =
        new Dataset(conf, new Path(URI.create(conf.get(FOLDER)))).files(SeriesLayout.TABLE);
    boolean oneFile = conflict.one().file() == conflict.other().file();
    String cause;
    if (mayBeRepeatedHour(conflict)) {
      cause =
          "If the times are local and the clocks went back, ingest all files with their --time-zone, such as Europe/Berlin.";
    } else if (oneFile) {
      cause =
          "If a column that is ignored or a label tells them apart, give it as --column metric=HEADER or --column series=HEADER.";
    } else {
      cause = "If one file corrects the other, ingest the older first and --append the newer.";
    }
    return new BadInputException(
        "%s line %d and %sline %d disagree: the series %s has %s %s and %s at %s.\n%s Otherwise choose with --duplicates last, max or mean."
            .formatted(
                files.get(conflict.one().file()).source(),
                conflict.one().line(),
                oneFile ? "" : files.get(conflict.other().file()).source() + " ",
                conflict.other().line(),
                BadInputException.quote(name),
                series().grid().metrics().get(conflict.metric()),
                TypedNumber.format(conflict.one().value()),
                TypedNumber.format(conflict.other().value()),
                Instant.EPOCH.plus(conflict.time(), ChronoUnit.MICROS),
                cause));
  }
}
