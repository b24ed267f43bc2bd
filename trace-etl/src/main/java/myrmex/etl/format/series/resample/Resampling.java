package myrmex.etl.format.series.resample;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import myrmex.core.TimeRange;
import myrmex.etl.derive.Checkpoints;
import myrmex.etl.derive.Derivation;
import myrmex.etl.derive.Digest;
import myrmex.etl.derive.Periods;
import myrmex.etl.derive.RawChanges;
import myrmex.etl.format.ReadOptions.Duplicates;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.mapreduce.TableReducer;
import myrmex.etl.mapreduce.TaskSetting;
import myrmex.etl.schema.IngestHistory;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.table.TableFile;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.jspecify.annotations.Nullable;

/**
 * Builds {@code series} from {@code samples}: {@link StepSurvey} finds the steps, and {@link
 * SampleSeries} fills the grid. Both save each series' state at every cut, and resume from there.
 */
final class Resampling {
  /**
   * What the tasks that fill the grid must know.
   *
   * @param usualStep that of the median sample, in seconds
   * @param averages whether samples that share a slot give their mean, or else the largest
   * @param sources the name of each input file, by its number
   */
  record Settings(
      long usualStep,
      boolean averages,
      boolean zoned,
      @Nullable Duplicates rule,
      Map<Integer, String> sources,
      Map<Integer, IngestHistory> histories)
      implements Serializable {}

  /**
   * What an append needs besides the state tables.
   *
   * @param namedMetrics for each input file whose rows name their metric
   * @param digests for each cut, of all that the survey tells the grid about the time before it
   */
  private record State(
      SeriesGrid grid, Map<String, List<String>> namedMetrics, Map<Long, Long> digests) {}

  private record Survey(Dataset output, SeriesGrid grid, long usualStep) {}

  private final Derivation derivation;
  private final Checkpoints checkpoints;
  private final RawChanges raw;
  private final Periods all;

  Resampling(Derivation derivation) throws IOException {
    this.derivation = derivation;
    this.checkpoints = derivation.checkpoints();
    this.raw = RawChanges.of(derivation, SampleTable.TABLE);
    this.all = periodsOf(raw.now());
  }

  /** The last cut follows the last sample, so that the next day needs none of the earlier ones. */
  private static Periods periodsOf(List<TableFile> files) {
    TimeRange times =
        files.stream()
            .filter(file -> file.rows() > 0)
            .map(TableFile::range)
            .reduce(TimeRange::span)
            .orElseThrow();
    long rows = files.stream().mapToLong(TableFile::rows).sum();
    Periods periods = Periods.covering(times.sinceMicros(), times.untilMicros(), Periods.DAY, rows);
    return periods.equals(Periods.WHOLE) ? periods : periods.endingAt(times.untilMicros() + 1);
  }

  void derive(boolean zoned, @Nullable Duplicates rule) throws IOException, InterruptedException {
    MetricUnits.requireAlike(raw.now());
    State earlier = checkpoints.earlierState(State.class).orElse(null);
    Map<String, List<String>> named =
        namedMetrics(earlier == null ? Map.of() : earlier.namedMetrics());
    List<String> metrics = SampleFile.metricsIn(raw.now(), named.values());
    if (earlier != null && !earlier.grid().metrics().equals(metrics)) {
      checkpoints.discard("the metrics have changed");
    }
    long from =
        checkpoints.cuts().isEmpty()
            ? Periods.BEGINNING
            : checkpoints.holding(raw.leastChanged(SampleTable.TIME_US));
    Survey survey = survey(from, metrics);
    long valid = earlier == null ? from : lastValidCut(from, survey, earlier);
    if (valid != from) {
      from = valid;
      survey = survey(from, metrics);
    }
    Periods periods = checkpoints.resumeFrom(from, all);
    derivation.keep(survey.output(), StepSurvey.STATE.name());
    fillGrid(survey, periods, zoned, rule);
    checkpoints.saveState(new State(survey.grid(), named, digests(survey)));
  }

  private Map<String, List<String>> namedMetrics(Map<String, List<String>> earlier)
      throws IOException {
    Set<TableFile> added = Set.copyOf(raw.added());
    Map<String, List<String>> named = new TreeMap<>();
    for (TableFile file : raw.now()) {
      if (SampleFile.namesMetrics(file)) {
        List<String> known = added.contains(file) ? null : earlier.get(file.source());
        named.put(file.source(), known != null ? known : SampleFile.namedMetrics(raw.conf(), file));
      }
    }
    return named;
  }

  private Job job(
      String table,
      Periods periods,
      Table state,
      List<RowInput.Part> more,
      Class<? extends Mapper<LongWritable, Row, SortKey, Row>> mapper,
      Class<? extends TableReducer> reducer)
      throws IOException {
    List<RowInput.Part> input = new ArrayList<>(SampleFile.partsFrom(periods.start(), raw.now()));
    input.addAll(
        RowInput.partsOf(
            checkpoints.filesEndedBy(periods.start(), state.name()), state.columnNames()));
    input.addAll(more);
    Job job = derivation.job(table, input, mapper, reducer);
    RowInput.limitTo(job, new TimeRange(periods.start(), Long.MAX_VALUE));
    TaskSetting.put(job, periods);
    return job;
  }

  private Survey survey(long from, List<String> metrics) throws IOException, InterruptedException {
    Job job =
        job(
            StepSurvey.TABLE.name(),
            all.from(from),
            StepSurvey.STATE,
            List.of(),
            SampleTimes.class,
            StepSurvey.class);
    SeriesGrid.ofSeconds(0, 0, metrics).storeIn(job.getConfiguration());
    Dataset output = derivation.runAside(job);
    StepChoice choice = new StepChoice();
    output.scan(
        StepSurvey.TABLE,
        row -> {
          if (!row.isNull(StepSurvey.METRIC) && row.getInt(StepSurvey.METRIC) < metrics.size()) {
            choice.add(StepSurvey.rhythmOf(row), row.getLong(StepSurvey.LENGTH));
          }
        });
    long step = derivation.stepOr(choice.step());
    return new Survey(
        output, SeriesGrid.ofSeconds(step, choice.phaseAt(step), metrics), choice.usualStep());
  }

  /** New samples can show that earlier ones have another step, lag or label than it seemed. */
  private long lastValidCut(long from, Survey survey, State earlier) throws IOException {
    if (from != Periods.BEGINNING && !survey.grid().equals(earlier.grid())) {
      checkpoints.discard("the step of the series has changed");
    }
    Map<Long, Long> digests = digests(survey);
    return checkpoints.cuts().headSet(from, true).descendingSet().stream()
        .filter(cut -> Objects.equals(digests.get(cut), earlier.digests().get(cut)))
        .findFirst()
        .orElse(Periods.BEGINNING);
  }

  private Map<Long, Long> digests(Survey survey) throws IOException {
    NavigableMap<Long, Long> digests = new TreeMap<>();
    checkpoints.cuts().forEach(cut -> digests.put(cut, 0L));
    if (digests.isEmpty()) {
      return digests;
    }
    survey
        .output()
        .scan(
            StepSurvey.TABLE,
            row -> {
              Row record = SampleMapper.recordOfSurvey(row, survey.grid(), survey.usualStep());
              Digest digest = new Digest().add(row.getText(StepSurvey.NAME));
              for (int column = 0; column < SampleMapper.SURVEY_WIDTH; column++) {
                digest = digest.add(record.getLong(column)).add(record.getText(column));
              }
              long value = digest.value();
              digests
                  .tailMap(row.getLong(StepSurvey.FROM), false)
                  .replaceAll((cut, sum) -> sum + value);
            });
    return digests;
  }

  private void fillGrid(Survey survey, Periods periods, boolean zoned, @Nullable Duplicates rule)
      throws IOException, InterruptedException {
    Map<Integer, String> sources = new HashMap<>();
    Map<Integer, IngestHistory> histories = new HashMap<>();
    for (RowInput.Part part : SampleFile.partsFrom(periods.start(), raw.now())) {
      sources.put(SampleFile.fileAt(part.firstPlace()), part.file().source());
      histories.put(SampleFile.fileAt(part.firstPlace()), IngestHistory.of(part.file()));
    }
    List<RowInput.Part> stretches =
        RowInput.partsOf(survey.output(), StepSurvey.TABLE.name(), StepSurvey.TABLE.columnNames());
    Job job =
        job(
            SeriesGrid.TABLE,
            periods,
            SampleSeries.STATE,
            stretches,
            SampleMapper.class,
            SampleSeries.class);
    survey.grid().storeIn(job.getConfiguration());
    TaskSetting.put(
        job,
        new Settings(
            survey.usualStep(), derivation.hasGivenStep(), zoned, rule, sources, histories));
    derivation.keep(derivation.runAside(job), SeriesGrid.TABLE, SampleSeries.STATE.name());
  }
}
