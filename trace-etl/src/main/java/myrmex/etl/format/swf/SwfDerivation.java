package myrmex.etl.format.swf;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import myrmex.etl.derive.Checkpoints;
import myrmex.etl.derive.Derivation;
import myrmex.etl.derive.FileCoverage;
import myrmex.etl.derive.JobLog;
import myrmex.etl.derive.Periods;
import myrmex.etl.derive.RawChanges;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.TaskSetting;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.table.TableFile;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/**
 * Builds the job runs from the jobs of an SWF log. Lines with different job numbers do not depend
 * on each other, so the periods are ranges of numbers, and no state crosses a cut.
 */
final class SwfDerivation {
  private static final long JOBS_PER_PERIOD = 1024;
  private static final Table COLUMNS = SwfParser.TABLE.select("job", "submit_s", "unix_start_s");

  /**
   * What is known of a file that has lines.
   *
   * @param firstJob that of its first line, as are the next two
   * @param firstSubmitS null if unknown
   * @param headerStartS its own {@code UnixStartTime}, if it has one
   */
  private record LogFile(
      long leastJob,
      long greatestJob,
      long firstJob,
      @Nullable Double firstSubmitS,
      @Nullable Long headerStartS) {}

  /** Both by the name of the input file. */
  private record State(Map<String, LogFile> files, Map<String, Long> startsS) {}

  /** The start time of each file's log, by the place of the file's first line. */
  record LogStarts(TreeMap<Long, Long> byPlace) implements Serializable {
    /** For the line at this place; 0 if it is unknown. */
    long at(long place) {
      return byPlace.floorEntry(place).getValue();
    }
  }

  private SwfDerivation() {}

  static void derive(Derivation derivation) throws IOException, InterruptedException {
    Checkpoints checkpoints = derivation.checkpoints();
    RawChanges raw = RawChanges.of(derivation, SwfParser.TABLE.name());
    State earlier = checkpoints.earlierState(State.class).orElse(new State(Map.of(), Map.of()));
    List<RowInput.Part> parts =
        new ArrayList<>(RowInput.partsOf(raw.now(), SwfParser.TABLE.columnNames()));
    parts.removeIf(part -> part.file().rows() == 0);
    State state = stateOf(derivation.tables(), parts, earlier, Set.copyOf(raw.added()));

    long changed = earlier.files().isEmpty() ? Periods.BEGINNING : raw.leastChanged("job");
    LogStarts starts = new LogStarts(new TreeMap<>());
    LongSummaryStatistics numbers = new LongSummaryStatistics();
    for (RowInput.Part part : parts) {
      LogFile file = Objects.requireNonNull(state.files().get(part.file().source()));
      long start = state.startsS().getOrDefault(part.file().source(), 0L);
      if (start != earlier.startsS().getOrDefault(part.file().source(), start)) {
        changed = Math.min(changed, file.leastJob());
      }
      starts.byPlace().put(part.firstPlace(), start);
      numbers.accept(file.leastJob());
      numbers.accept(file.greatestJob());
    }
    long rows = parts.stream().mapToLong(part -> part.file().rows()).sum();
    long from = checkpoints.holding(changed);
    Periods all = Periods.covering(numbers.getMin(), numbers.getMax(), JOBS_PER_PERIOD, rows);
    Periods periods = checkpoints.resumeFrom(from, all, "job " + from);
    parts.removeIf(
        part ->
            Objects.requireNonNull(state.files().get(part.file().source())).greatestJob() < from);

    Job job = derivation.job(JobRuns.NAME, parts, SwfRuns.ByJob.class, SwfRuns.class);
    TaskSetting.put(job, starts);
    TaskSetting.put(job, periods);
    derivation.keep(derivation.runAside(job), JobRuns.NAME, JobRuns.UNSTARTED.name());
    derivation.describe(
        new JobLog(
            Optional.empty(),
            FileCoverage.NONE,
            /* complete= */ true,
            /* waitsFromSubmit= */ false));
    checkpoints.saveState(state);
  }

  /**
   * Where a log was cut into parts, only the first has a header. Its start time holds for each next
   * file whose jobs and times go on from there.
   */
  private static State stateOf(
      Dataset tables, List<RowInput.Part> parts, State earlier, Set<TableFile> added)
      throws IOException {
    State state = new State(new TreeMap<>(), new TreeMap<>());
    LogFile previous = new LogFile(0, 0, 0, null, null);
    long start = 0;
    for (RowInput.Part part : parts) {
      LogFile file = earlier.files().get(part.file().source());
      if (file == null || added.contains(part.file())) {
        file = read(tables, part.file());
      }
      boolean goesOn =
          file.firstJob() > previous.firstJob()
              && (file.firstSubmitS() == null
                  || file.firstSubmitS()
                      >= Objects.requireNonNullElse(previous.firstSubmitS(), 0.0));
      start = Objects.requireNonNullElse(file.headerStartS(), goesOn ? start : 0);
      state.files().put(part.file().source(), file);
      state.startsS().put(part.file().source(), start);
      previous = file;
    }
    return state;
  }

  private static LogFile read(Dataset tables, TableFile file) throws IOException {
    List<Row> first = new ArrayList<>();
    LongSummaryStatistics jobs = new LongSummaryStatistics();
    tables.scan(
        List.of(file),
        COLUMNS,
        line -> {
          jobs.accept(line.getLong(0));
          if (first.isEmpty()) {
            first.add(line.copy());
          }
        });
    Row line = first.get(0);
    return new LogFile(
        jobs.getMin(),
        jobs.getMax(),
        line.getLong(0),
        line.isNull(1) ? null : line.getDouble(1),
        line.isNull(2) ? null : line.getLong(2));
  }
}
