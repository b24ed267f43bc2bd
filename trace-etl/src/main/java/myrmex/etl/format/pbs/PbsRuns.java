package myrmex.etl.format.pbs;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import myrmex.etl.mapreduce.Count;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.mapreduce.TableReducer;
import myrmex.etl.schema.Allocations;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.parquet.io.api.Binary;

/**
 * Turns the records of each job into its rows of {@link JobRuns} and {@link Allocations}. What
 * became of a start without an end depends on other jobs, and is left to {@link PbsOpenStarts}.
 */
final class PbsRuns extends TableReducer {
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
  protected Table table() {
    return JobRuns.TABLE;
  }

  static boolean isArrayParent(String id) {
    return id.contains("[]");
  }

  @Override
  protected void reduce(SortKey key, Iterable<Row> records, Context out)
      throws IOException, InterruptedException {
    if (isArrayParent(key.groupTexts().get(0))) {
      count(Count.ARRAY_PARENTS, 1);
      return;
    }
    Map<String, PbsJob> jobOfServer = new LinkedHashMap<>();
    for (Row record : records) {
      jobOf(record.getString(PbsRecord.ID), jobOfServer).add(new PbsRecord(record));
    }
    for (PbsJob job : jobOfServer.values()) {
      write(job, out);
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

  private void write(PbsJob job, Context out) throws IOException, InterruptedException {
    List<PbsRun> runs = job.runs();
    for (int number = 0; number < runs.size(); number++) {
      PbsRun run = runs.get(number);
      Row row = run.row(number);
      out.write(JobRuns.TABLE, row);
      for (Row allocation : run.allocations()) {
        out.write(Allocations.TABLE, allocation);
      }
      out.write(
          PbsOpenStarts.CLAIMS,
          PbsOpenStarts.claimOf(run.attempt(), row.getDouble(JobRuns.DURATION)));
      count(Count.RUNS_WITH_FIRST_HOST_CPU_ONLY, run.hasFirstHostCpuOnly() ? 1 : 0);
    }
    for (PbsJob.BareRerun rerun : job.bareReruns()) {
      PbsAttempt attempt = new PbsAttempt(rerun.start()).follow(job.changes(), rerun.end());
      for (PbsAttempt.Phase phase : attempt.phasesUntil(rerun.end())) {
        out.write(Allocations.TABLE, attempt.allocationOf(phase));
      }
      out.write(PbsOpenStarts.CLAIMS, PbsOpenStarts.claimOf(attempt, 0));
    }
    count(Count.REPEATED_RECORDS, job.endings() - runs.size());
    count(Count.RERUNS_WITHOUT_USAGE, job.rerunsWithoutUsage());
    if (job.openStart().isPresent()) {
      count(Count.JOBS_NOT_ENDED, 1);
      handOver(job.openStart().get(), job.changes(), out);
    } else if (!job.hasLeft()) {
      count(Count.JOBS_WAITING, 1);
    } else if (runs.isEmpty() && job.bareReruns().isEmpty()) {
      count(Count.JOBS_NEVER_RAN, 1);
    }
  }

  private static void handOver(PbsRecord start, List<PbsRecord> changes, Context out)
      throws IOException, InterruptedException {
    if (!start.isPlaced()) {
      return;
    }
    out.write(PbsOpenStarts.CLAIMS, PbsOpenStarts.claimOf(new PbsAttempt(start), 0));
    out.write(PbsRecord.TABLE, start.row());
    for (PbsRecord change : changes) {
      if (change.time() >= start.start()) {
        out.write(PbsRecord.TABLE, change.row());
      }
    }
  }

  /** Keys a record by its job's number, without the server, and then by its time and place. */
  static final class ByJob extends Mapper<LongWritable, Row, SortKey, Row> {
    private static final Set<String> OF_A_JOB = Set.of("Q", "S", "E", "R");

    private final SortKey key = new SortKey();
    private double time;

    @SuppressWarnings("NullAway.Init") // Hadoop calls setup first.
    private PbsClock clock;

    @Override
    protected void setup(Mapper<LongWritable, Row, SortKey, Row>.Context task) {
      clock = PbsClock.from(task.getConfiguration());
    }

    @Override
    protected void map(
        LongWritable place, Row record, Mapper<LongWritable, Row, SortKey, Row>.Context out)
        throws IOException, InterruptedException {
      String type = record.getString(PbsRecord.TYPE);
      if (!OF_A_JOB.contains(type) && !PbsRecord.CHANGES.contains(type)) {
        return;
      }
      // A record that cannot be dated is taken to be as old as the one before it.
      double own = clock.timeOf(record, place.get());
      time = Double.isNaN(own) ? time : own;
      record.setDouble(PbsRecord.TIME, time);
      if (type.equals("Q")) {
        record.setNull(PbsRecord.TEXT);
      }
      key.clear().add(Binary.fromString(record.getString(PbsRecord.ID).split("[.@]", 2)[0]));
      out.write(key.endPartition().endGroup().add((long) time).add(place.get()), record);
    }
  }
}
