package myrmex.etl;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.parquet.io.api.Binary;

/** Turns the records of each job, in order of their start, into its rows of {@link JobRuns}. */
final class PbsRuns extends TableReducer {
  /** The columns that a run takes over from its record. */
  private static final List<String> INHERITED =
      JobRuns.TABLE.columnNames().stream().filter(PbsParser.TABLE.columnNames()::contains).toList();

  static final List<String> COLUMNS =
      Stream.concat(INHERITED.stream(), Stream.of("type", "walltime_s", "run_count")).toList();

  private static final int[] IN_RUN = INHERITED.stream().mapToInt(JobRuns.TABLE::indexOf).toArray();
  private static final int TYPE = COLUMNS.indexOf("type");
  private static final int ID = COLUMNS.indexOf("job_id");
  private static final int START = COLUMNS.indexOf("start_s");
  private static final int END = COLUMNS.indexOf("end_s");
  private static final int HOSTS = COLUMNS.indexOf("hosts");
  private static final int WALLTIME = COLUMNS.indexOf("walltime_s");
  private static final int EXIT_STATUS = COLUMNS.indexOf("exit_status");
  private static final int RUN_COUNT = COLUMNS.indexOf("run_count");

  /** A job that a signal ended has this status plus the signal's number. */
  private static final int SIGNALLED = 256;

  private final Row run = new Row(JobRuns.TABLE);

  /** What is known of one job so far. */
  private static final class History {
    String server = "";
    int runs;
    double runStart;
    final Set<Long> runCounts = new HashSet<>();
    double latestStart;
    boolean ended;
    boolean deleted;
  }

  PbsRuns() {
    super(
        Count.JOBS_NEVER_RAN,
        Count.JOBS_NOT_ENDED,
        Count.JOBS_WAITING,
        Count.RERUNS_WITHOUT_USAGE,
        Count.ARRAY_PARENTS,
        Count.REPEATED_RECORDS);
  }

  @Override
  Table table() {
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
    List<History> jobs = new ArrayList<>();
    for (Row record : records) {
      History job = historyOf(record.getString(ID), jobs);
      String type = record.getString(TYPE);
      job.ended |= type.equals("E");
      job.deleted |= type.equals("D") || type.equals("A");
      if (type.equals("S")) {
        job.latestStart = Math.max(1, record.getDouble(START));
      } else if ((type.equals("E") || type.equals("R"))
          && !record.isNull(START)
          && !record.isNull(HOSTS)) {
        if (isNewRun(job, record)) {
          out.write(JobRuns.TABLE, runOf(record, job.runs++));
        } else {
          count(Count.REPEATED_RECORDS, 1);
        }
      } else if (type.equals("R")) {
        count(Count.RERUNS_WITHOUT_USAGE, 1);
      }
    }
    jobs.forEach(this::countIfIncomplete);
  }

  /** One number on two servers is two jobs. An id without a server is the first of them. */
  private static History historyOf(String id, List<History> jobs) {
    String[] parts = id.toLowerCase(Locale.ROOT).split("[.@]", 3);
    String server = parts.length > 1 ? parts[1] : "";
    for (History job : jobs) {
      job.server = job.server.isEmpty() ? server : job.server;
      if (server.isEmpty() || job.server.equals(server)) {
        return job;
      }
    }
    History job = new History();
    job.server = server;
    jobs.add(job);
    return job;
  }

  /** Only their run counts tell two attempts apart that started in one second. */
  private static boolean isNewRun(History job, Row record) {
    boolean later = record.getDouble(START) > job.runStart;
    if (later) {
      job.runStart = record.getDouble(START);
      job.runCounts.clear();
    }
    boolean counted = !job.runCounts.isEmpty();
    boolean newCount = !record.isNull(RUN_COUNT) && job.runCounts.add(record.getLong(RUN_COUNT));
    return later || (counted && newCount);
  }

  private void countIfIncomplete(History job) {
    if (!job.ended && job.latestStart > job.runStart) {
      count(Count.JOBS_NOT_ENDED, 1);
    } else if (!job.ended && !job.deleted) {
      count(Count.JOBS_WAITING, 1);
    } else if (job.runs == 0) {
      count(Count.JOBS_NEVER_RAN, 1);
    }
  }

  private Row runOf(Row record, int number) {
    for (int i = 0; i < IN_RUN.length; i++) {
      run.copy(IN_RUN[i], record, i);
    }
    double start = record.getDouble(START);
    double walltime = record.getDoubleOrNaN(WALLTIME);
    double duration = record.isNull(END) ? walltime : record.getDouble(END) - start;
    double coreSeconds = (walltime > 0 ? walltime : duration) * run.getLong(JobRuns.CORES);
    run.setLong(JobRuns.RUN, number);
    run.setDoubleOrNull(JobRuns.END, start + duration);
    run.setDoubleOrNull(JobRuns.DURATION, duration);
    run.setDoubleOrNull(
        JobRuns.CPU_PERCENT, 100 * run.getDoubleOrNaN(JobRuns.CPU_TIME) / coreSeconds);
    run.setText(JobRuns.OUTCOME, outcomeOf(record));
    return run;
  }

  private static String outcomeOf(Row record) {
    if (record.getString(TYPE).equals("R")) {
      return "rerun";
    }
    if (record.isNull(EXIT_STATUS)) {
      return "unknown";
    }
    long status = record.getLong(EXIT_STATUS);
    return status == 0 ? "finish" : status >= SIGNALLED ? "kill" : "fail";
  }

  /**
   * Keys a record by its job's number, without the server. Of repeats, the first E to end counts.
   */
  static final class ByJob extends Mapper<LongWritable, Row, SortKey, Row> {
    private static final Set<String> OF_A_JOB = Set.of("Q", "S", "E", "R", "D", "A");

    private final SortKey key = new SortKey();

    @Override
    protected void map(
        LongWritable place, Row record, Mapper<LongWritable, Row, SortKey, Row>.Context out)
        throws IOException, InterruptedException {
      if (OF_A_JOB.contains(record.getString(TYPE))) {
        key.clear().add(Binary.fromString(record.getString(ID).split("[.@]", 2)[0]));
        key.endPartition().endGroup().add((long) record.getDouble(START));
        key.add(record.getLong(RUN_COUNT)).add(record.getString(TYPE).equals("E") ? 0 : 1);
        key.add(record.isNull(END) ? Long.MAX_VALUE : (long) record.getDouble(END));
        out.write(key.add(place.get()), record);
      }
    }
  }
}
