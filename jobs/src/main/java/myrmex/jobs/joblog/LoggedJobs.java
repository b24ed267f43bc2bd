package myrmex.jobs.joblog;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import myrmex.core.TimeRange;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.NaturalOrder;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.queue.Run;
import myrmex.queue.replay.LoggedJob;

/**
 * The jobs of a log, held for a replay. Those that were submitted in its range and have ended are
 * counted. Those that still run, and those around the range that compete with them, only add to the
 * load.
 */
public final class LoggedJobs {
  private static final Table ENDED =
      JobRuns.TABLE.select(
          Stream.concat(RunRows.ENDED.columnNames().stream(), Stream.of("job_id", "run"))
              .toArray(String[]::new));
  private static final Table RUNNING = new Table(JobRuns.RUNNING.name(), ENDED.columns());
  private static final int ID = ENDED.indexOf("job_id");
  private static final int ATTEMPT = ENDED.indexOf("run");
  private static final int SUBMIT = ENDED.indexOf("submit_s");

  private final RunRows rows;
  private final TimeRange range;
  private final boolean withHosts;
  private final List<LoggedJob> jobs = new ArrayList<>();

  // Millions of jobs share a few of each.
  private final Map<Run.Owner, Run.Owner> owners = new HashMap<>();
  private final Map<Run.Host, Run.Host> hosts = new HashMap<>();

  /** The first submission of a job that waited or ran when the range began. */
  private double fromS;

  /** The last end of a counted job. */
  private double toS;

  private long incomplete;
  private boolean anySubmit;

  private LoggedJobs(StoredLog log, boolean withHosts) {
    this.rows = log.rows();
    this.range = log.range();
    this.withHosts = withHosts;
    this.fromS = range.sinceMicros() / 1e6;
    this.toS = range.untilMicros() / 1e6;
  }

  public static LoggedJobs of(StoredLog log, boolean withHosts) throws IOException {
    LoggedJobs read = new LoggedJobs(log, withHosts);
    // The tables are filed by start, which tells little of when a job waited or ran.
    Dataset all = new Dataset(log.tables().conf(), log.tables().root());
    if (!log.range().equals(TimeRange.ALL)) {
      all.scan(ENDED, row -> read.widen(row, true));
      all.scan(RUNNING, row -> read.widen(row, false));
    }
    all.scan(ENDED, row -> read.add(row, true));
    all.scan(RUNNING, row -> read.add(row, false));
    read.sort();
    return read;
  }

  private void widen(Row row, boolean ended) {
    Run run = rows.runOf(row);
    double submitS = row.getDoubleOrNaN(SUBMIT);
    if (isIncomplete(run, submitS)) {
      return;
    }
    double endS = endOf(run, submitS);
    if (micros(endS) > range.sinceMicros()) {
      fromS = Math.min(fromS, submitS);
    }
    if (ended && range.contains(micros(submitS))) {
      toS = Math.max(toS, endS);
    }
  }

  private static boolean isIncomplete(Run run, double submitS) {
    return Double.isNaN(submitS) || !(run.durationS() >= 0) || run.request().cores() < 1;
  }

  private static double endOf(Run run, double submitS) {
    return submitS + (Double.isNaN(run.waitS()) ? 0 : run.waitS()) + run.durationS();
  }

  private void add(Row row, boolean ended) {
    Run run = rows.runOf(row);
    double submitS = row.getDoubleOrNaN(SUBMIT);
    anySubmit |= !Double.isNaN(submitS);
    boolean within = range.contains(micros(Double.isNaN(submitS) ? run.startS() : submitS));
    if (isIncomplete(run, submitS)) {
      incomplete += within && ended ? 1 : 0;
      return;
    }
    double startS = submitS + run.waitS();
    if (within || (endOf(run, submitS) > fromS && submitS < toS)) {
      jobs.add(
          new LoggedJob(
              row.getString(ID),
              row.isNull(ATTEMPT) ? 0 : row.getInt(ATTEMPT),
              shared(owners, run.owner()),
              submitS,
              Double.isNaN(run.eligibleWaitS()) ? submitS : startS - run.eligibleWaitS(),
              startS,
              run.durationS(),
              run.request().cores(),
              run.request().timeS() > 0 ? run.request().timeS() : Double.NaN,
              withHosts
                  ? List.copyOf(run.hosts().stream().map(host -> shared(hosts, host)).toList())
                  : List.of(),
              within && ended));
    }
  }

  private static long micros(double seconds) {
    return Math.round(seconds * 1e6);
  }

  private static <T> T shared(Map<T, T> known, T value) {
    return Objects.requireNonNullElse(known.putIfAbsent(value, value), value);
  }

  /** The key of an id is costly, so only jobs that were submitted together get one. */
  private void sort() {
    jobs.sort(Comparator.comparingDouble(LoggedJob::submitS));
    int first = 0;
    for (int next = 1; next <= jobs.size(); next++) {
      if (next == jobs.size() || jobs.get(next).submitS() > jobs.get(first).submitS()) {
        Map<String, String> keys = new HashMap<>();
        jobs.subList(first, next)
            .sort(
                Comparator.comparing(
                        (LoggedJob job) -> keys.computeIfAbsent(job.id(), NaturalOrder::padded))
                    .thenComparingInt(LoggedJob::attempt));
        first = next;
      }
    }
  }

  /** By submit time, and then by id with its numbers read as numbers. */
  public List<LoggedJob> jobs() {
    return jobs;
  }

  /** The ended runs in the range that lack a submit time, a duration or cores. */
  public long incomplete() {
    return incomplete;
  }

  /** Whether any run of the log, in the range or not, has one. */
  public boolean hasSubmitTimes() {
    return anySubmit;
  }
}
