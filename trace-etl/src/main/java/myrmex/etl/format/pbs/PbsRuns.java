package myrmex.etl.format.pbs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import myrmex.etl.derive.Checkpoints;
import myrmex.etl.derive.Digest;
import myrmex.etl.derive.Periods;
import myrmex.etl.mapreduce.Count;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.mapreduce.TableReducer;
import myrmex.etl.mapreduce.TaskSetting;
import myrmex.etl.schema.Allocations;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Column;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * Turns the records of each job into its rows of {@link JobRuns} and {@link Allocations}. What
 * became of a start without an end depends on other jobs, and is left to {@link PbsOpenStarts}.
 */
final class PbsRuns extends TableReducer {
  /** At a cut, the records so far of the jobs that belong to a later period. */
  static final Table CARRIED =
      new Table(Checkpoints.STATE_PREFIX + "jobs", PbsRecord.TABLE.columns());

  /** The jobs of each period but the last, by {@link #hashOf}. */
  static final Table CLOSED =
      new Table("_closed_jobs", List.of(Column.required("job", Column.Kind.LONG)));

  private Periods periods = Periods.WHOLE;

  /** That of the current job. */
  private long period;

  PbsRuns() {
    super(
        Count.JOBS_NEVER_RAN,
        Count.JOBS_NOT_ENDED,
        Count.JOBS_WAITING,
        Count.RERUNS_WITHOUT_USAGE,
        Count.RUNS_WITH_FIRST_HOST_CPU_ONLY,
        Count.ARRAY_PARENTS,
        Count.REPEATED_RECORDS);
  }

  @Override
  protected void setup(Context task) {
    periods = Periods.of(task.getConfiguration());
  }

  @Override
  protected Table table() {
    return Periods.table(JobRuns.TABLE, periods.last());
  }

  static long hashOf(String id) {
    return new Digest().add(Allocations.jobNumber(id)).value();
  }

  static boolean isArrayParent(String id) {
    return id.contains("[]");
  }

  @Override
  protected void reduce(SortKey key, Iterable<Row> records, Context out)
      throws IOException, InterruptedException {
    List<PbsRecord> all = new ArrayList<>();
    Map<String, PbsJob> jobOfServer = new LinkedHashMap<>();
    for (Row row : records) {
      PbsRecord record = new PbsRecord(row);
      all.add(record);
      jobOf(row.getString(PbsRecord.ID), jobOfServer).add(record);
    }
    boolean over =
        jobOfServer.values().stream().allMatch(job -> job.hasLeft() && job.openStart().isEmpty());
    period = over ? periods.holding(all.get(all.size() - 1).micros()) : periods.last();
    String number = key.groupTexts().get(0);
    saveState(number, all, out);
    if (isArrayParent(number)) {
      count(period, Count.ARRAY_PARENTS, 1);
      return;
    }
    for (PbsJob job : jobOfServer.values()) {
      write(job, out);
    }
  }

  private void saveState(String number, List<PbsRecord> records, Context out)
      throws IOException, InterruptedException {
    for (int cut = 0; cut < periods.cuts().length && periods.cuts()[cut] <= period; cut++) {
      for (PbsRecord record : records) {
        if (record.micros() < periods.cuts()[cut]) {
          out.write(Periods.table(CARRIED, periods.endedBy(cut)), record.row());
        }
      }
    }
    if (period != periods.last()) {
      Row closed = new Row(CLOSED);
      closed.setLong(0, hashOf(number));
      write(CLOSED, closed, out);
    }
  }

  /** One number on two servers is two jobs. An id without a server is the first of them. */
  private static PbsJob jobOf(String id, Map<String, PbsJob> jobOfServer) {
    String[] parts = id.toLowerCase(Locale.ROOT).split("[.@]", 3);
    String server = parts.length > 1 ? parts[1] : "";
    if (server.isEmpty() && !jobOfServer.isEmpty()) {
      return jobOfServer.values().iterator().next();
    }
    PbsJob unnamed = jobOfServer.remove("");
    return jobOfServer.computeIfAbsent(server, unused -> unnamed == null ? new PbsJob() : unnamed);
  }

  private void write(Table table, Row row, Context out) throws IOException, InterruptedException {
    out.write(Periods.table(table, period), row);
  }

  private void write(PbsJob job, Context out) throws IOException, InterruptedException {
    List<PbsRun> runs = job.runs();
    for (int number = 0; number < runs.size(); number++) {
      PbsRun run = runs.get(number);
      Row row = run.row(number);
      write(JobRuns.TABLE, row, out);
      for (Row allocation : run.allocations()) {
        write(Allocations.TABLE, allocation, out);
      }
      write(
          PbsOpenStarts.CLAIMS,
          PbsOpenStarts.claimOf(run.attempt(), row.getDouble(JobRuns.DURATION)),
          out);
      count(period, Count.RUNS_WITH_FIRST_HOST_CPU_ONLY, run.hasFirstHostCpuOnly() ? 1 : 0);
    }
    for (PbsJob.BareRerun rerun : job.bareReruns()) {
      PbsAttempt attempt = new PbsAttempt(rerun.start()).follow(job.changes(), rerun.end());
      for (PbsAttempt.Phase phase : attempt.phasesUntil(rerun.end())) {
        write(Allocations.TABLE, attempt.allocationOf(phase), out);
      }
      write(PbsOpenStarts.CLAIMS, PbsOpenStarts.claimOf(attempt, 0), out);
    }
    Optional<Row> unstarted = job.unstarted();
    if (unstarted.isPresent()) {
      write(JobRuns.UNSTARTED, unstarted.get(), out);
    }
    count(period, Count.REPEATED_RECORDS, job.endings() - runs.size());
    count(period, Count.RERUNS_WITHOUT_USAGE, job.rerunsWithoutUsage());
    if (job.openStart().isPresent()) {
      count(period, Count.JOBS_NOT_ENDED, 1);
      handOver(job.openStart().get(), job.changes(), out);
    } else if (!job.hasLeft()) {
      count(period, Count.JOBS_WAITING, 1);
    } else if (runs.isEmpty() && job.bareReruns().isEmpty()) {
      count(period, Count.JOBS_NEVER_RAN, 1);
    }
  }

  private void handOver(PbsRecord start, List<PbsRecord> changes, Context out)
      throws IOException, InterruptedException {
    if (!start.isPlaced()) {
      return;
    }
    write(PbsOpenStarts.CLAIMS, PbsOpenStarts.claimOf(new PbsAttempt(start), 0), out);
    out.write(PbsRecord.TABLE, start.row());
    for (PbsRecord change : changes) {
      if (change.time() >= start.start()) {
        out.write(PbsRecord.TABLE, change.row());
      }
    }
  }

  /** Keys a record by its job's number, without the server, and then by its time and place. */
  static final class ByJob extends Mapper<LongWritable, Row, SortKey, Row> {

    private final SortKey key = new SortKey();
    private double time;
    private long from;
    private boolean carried;

    @SuppressWarnings("NullAway.Init") // Hadoop calls setup first.
    private PbsClock clock;

    @Override
    protected void setup(Mapper<LongWritable, Row, SortKey, Row>.Context task) {
      clock = TaskSetting.get(task.getConfiguration(), PbsClock.class);
      from = Periods.of(task.getConfiguration()).start();
      carried = RowInput.tableOf(task.getInputSplit()).equals(CARRIED.name());
    }

    @Override
    protected void map(
        LongWritable place, Row record, Mapper<LongWritable, Row, SortKey, Row>.Context out)
        throws IOException, InterruptedException {
      String type = record.getString(PbsRecord.TYPE);
      if (!PbsRecord.isOfAJob(type)) {
        return;
      }
      // A record that cannot be dated is taken to be as old as the one before it.
      double own = carried ? record.getDouble(PbsRecord.TIME) : clock.timeOf(record, place.get());
      time = Double.isNaN(own) ? time : own;
      if (!carried && ((long) time) * SeriesGrid.SECOND < from) {
        return;
      }
      record.setDouble(PbsRecord.TIME, time);
      key.clear().add(Allocations.jobNumber(record.getString(PbsRecord.ID)));
      out.write(key.endPartition().endGroup().add((long) time).add(place.get()), record);
    }
  }
}
