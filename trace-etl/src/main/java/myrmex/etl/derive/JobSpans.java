package myrmex.etl.derive;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import myrmex.etl.schema.Allocations;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.table.TableFile;
import org.apache.parquet.io.api.Binary;

/**
 * Reads the job tables as the spans of time in which jobs ran or waited. A run on known hosts comes
 * from its {@link Allocations}, which know when it was suspended.
 */
record JobSpans(Dataset tables, JobLog log) {
  static final List<String> TABLES =
      List.of(JobRuns.NAME, JobRuns.RUNNING.name(), JobRuns.UNSTARTED.name(), Allocations.NAME);

  // A span past these has a stray time.
  private static final double LONGEST_SECONDS = 730 * 86_400;
  private static final double YEAR_2200 = 7_258_118_400.0;

  private static final Table ENDED =
      JobRuns.TABLE.select(
          "queue",
          "submit_s",
          "eligible_s",
          "start_s",
          "cores",
          "end_s",
          "core_time_s",
          "host_cores");
  private static final Table RUNNING =
      JobRuns.RUNNING.select(
          "queue",
          "submit_s",
          "eligible_s",
          "start_s",
          "cores",
          "duration_s",
          "suspended",
          "host_cores");
  private static final Table UNSTARTED =
      JobRuns.UNSTARTED.select(
          "queue", "submit_s", "eligible_s", "left_s", "requested_cores", "jobs");
  private static final Table ALLOCATED =
      Allocations.TABLE.select("queue", "start_s", "end_s", "cores", "running");

  // The tables of jobs share these places.
  private static final int QUEUE = 0;
  private static final int SUBMIT = 1;
  private static final int ELIGIBLE = 2;
  private static final int WAIT_END = 3;
  private static final int CORES = 4;
  private static final int HOST_CORES = 7;

  /** What a job did. */
  enum Activity {
    RUNS,
    WAITS_SINCE_ELIGIBLE,
    WAITS_SINCE_SUBMIT,
    /** It has neither started nor an eligible time: in a log that has such times, it is held. */
    MAY_BE_HELD
  }

  /**
   * Times are in seconds.
   *
   * @param queue empty if it is unknown
   * @param open whether it goes on after {@code to}
   */
  record Span(Activity activity, Binary queue, double from, double to, double cores, boolean open) {
    double end() {
      return open ? Double.POSITIVE_INFINITY : to;
    }
  }

  /** Streams those of a file of one of the {@link #TABLES}. */
  void scan(TableFile file, Consumer<Span> sink) throws IOException {
    Consumer<Span> sane =
        span -> {
          if (span.from() >= 0
              && span.to() < YEAR_2200
              && span.to() >= span.from()
              && span.to() - span.from() <= LONGEST_SECONDS) {
            sink.accept(span);
          }
        };
    if (file.table().equals(ENDED.name())) {
      tables.scan(List.of(file), ENDED, row -> ended(row, sane));
    } else if (file.table().equals(RUNNING.name())) {
      tables.scan(List.of(file), RUNNING, row -> running(row, sane));
    } else if (file.table().equals(UNSTARTED.name())) {
      tables.scan(List.of(file), UNSTARTED, row -> unstarted(row, sane));
    } else {
      tables.scan(
          List.of(file),
          ALLOCATED,
          row ->
              sane.accept(
                  run(
                      row,
                      row.getDouble(1),
                      row.getDouble(2),
                      (double) row.getLong(3),
                      row.getBoolean(4))));
    }
  }

  private static Span run(Row job, double start, double end, double cores, boolean open) {
    return new Span(Activity.RUNS, job.getText(QUEUE), start, end, cores, open);
  }

  /** The log does not say when the job was suspended, so its core time is spread over the run. */
  private void ended(Row job, Consumer<Span> sink) {
    started(job, sink);
    double start = job.getDoubleOrNaN(WAIT_END);
    double end = job.getDoubleOrNaN(5);
    double mean = job.getDoubleOrNaN(6) / (end - start);
    double cores = (double) job.getLong(CORES);
    if (job.isNull(HOST_CORES)) {
      sink.accept(run(job, start, end, mean < cores ? mean : cores, false));
    }
  }

  private void running(Row job, Consumer<Span> sink) {
    started(job, sink);
    double start = job.getDoubleOrNaN(WAIT_END);
    if (job.isNull(HOST_CORES)) {
      sink.accept(
          run(
              job,
              start,
              start + job.getDouble(5),
              (double) job.getLong(CORES),
              !job.getBoolean(6)));
    }
  }

  private void started(Row job, Consumer<Span> sink) {
    double start = job.getDoubleOrNaN(WAIT_END);
    sink.accept(
        new Span(
            job.isNull(ELIGIBLE) ? Activity.WAITS_SINCE_SUBMIT : Activity.WAITS_SINCE_ELIGIBLE,
            job.getText(QUEUE),
            Math.min(waitingSince(job), start),
            start,
            (double) job.getLong(CORES),
            false));
  }

  private void unstarted(Row job, Consumer<Span> sink) {
    boolean open = job.isNull(WAIT_END);
    double since = waitingSince(job);
    if (job.getLong(CORES) > 0) {
      sink.accept(
          new Span(
              job.isNull(ELIGIBLE) ? Activity.MAY_BE_HELD : Activity.WAITS_SINCE_ELIGIBLE,
              job.getText(QUEUE),
              since,
              open ? since : job.getDouble(WAIT_END),
              (double) job.getLong(CORES) * job.getLong(5),
              open));
    }
  }

  /** NaN if the log does not tell. */
  private double waitingSince(Row job) {
    return job.isNull(ELIGIBLE) && log.waitsFromSubmit()
        ? job.getDoubleOrNaN(SUBMIT)
        : job.getDoubleOrNaN(ELIGIBLE);
  }
}
