package myrmex.etl.format.swf;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import myrmex.etl.derive.Periods;
import myrmex.etl.mapreduce.Count;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.mapreduce.TableReducer;
import myrmex.etl.mapreduce.TaskSetting;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Turns the lines of each SWF job into its rows of {@link JobRuns}. */
final class SwfRuns extends TableReducer {
  private static final Table RAW = SwfParser.TABLE;
  private static final int JOB = RAW.indexOf("job");
  private static final int SUBMIT = RAW.indexOf("submit_s");
  private static final int WAIT = RAW.indexOf("wait_s");
  private static final int RUN_TIME = RAW.indexOf("run_s");
  private static final int PROCESSORS = RAW.indexOf("processors");
  private static final int REQUESTED = RAW.indexOf("requested_processors");
  private static final int STATUS = RAW.indexOf("status");
  private static final int UNIX_START = RAW.indexOf("unix_start_s");
  private static final int USER = RAW.indexOf("user");
  private static final int[] IDENTIFYING =
      Stream.of("processors", "status", "user", "group", "executable", "queue", "partition")
          .mapToInt(RAW::indexOf)
          .toArray();
  private static final int COMPLETED = 1;
  private static final int KB = 1024;

  /** What the parts of a job share with the line that sums them up. */
  private record Owner(long logStart, long user) {}

  /** A job, and the latest run of it that was written. */
  private record Job(String id, int run, boolean summedUp, double end) {}

  private final Row run = new Row(JobRuns.TABLE);
  private Periods periods = Periods.WHOLE;

  SwfRuns() {
    super(
        Count.JOBS_NEVER_RAN,
        Count.JOBS_WITHOUT_PROCESSORS,
        Count.REPEATED_RECORDS,
        Count.PARTIAL_RECORDS);
  }

  @Override
  protected void setup(Context task) {
    periods = Periods.of(task.getConfiguration());
  }

  @Override
  protected Table table() {
    return Periods.table(JobRuns.TABLE, periods.last());
  }

  /** A job that was swapped out has a line for each part, beside the one that sums them up. */
  private static boolean isPart(Row line) {
    return line.getLong(STATUS) >= 2 && line.getLong(STATUS) <= 4;
  }

  /** Equal for lines that repeat each other, also where each part of a log has its own start. */
  private static List<Double> identity(Row line) {
    List<Double> identity = new ArrayList<>();
    identity.add(submitOf(line));
    identity.add(line.getDoubleOrNaN(WAIT));
    identity.add(line.getDoubleOrNaN(RUN_TIME));
    for (int column : IDENTIFYING) {
      identity.add(line.isNull(column) ? -1 : (double) line.getLong(column));
    }
    return identity;
  }

  /** A log has one whole line for each number, so each further one is another machine's job. */
  @Override
  protected void reduce(SortKey key, Iterable<Row> lines, Context out)
      throws IOException, InterruptedException {
    int jobs = 0;
    Set<List<Double>> seen = new HashSet<>();
    Map<Owner, Job> jobOfParts = new HashMap<>();
    for (Row line : lines) {
      long period = periods.holding(line.getLong(JOB));
      Owner owner = new Owner(line.getLong(UNIX_START), line.getLong(USER));
      Job job = isPart(line) ? jobOfParts.get(owner) : null;
      if (!seen.add(identity(line))) {
        count(period, Count.REPEATED_RECORDS, 1);
      } else if (job != null && job.summedUp()) {
        count(period, Count.PARTIAL_RECORDS, 1);
      } else if (line.getDouble(RUN_TIME) > 0 && line.getLong(PROCESSORS) == 0) {
        count(period, Count.JOBS_WITHOUT_PROCESSORS, 1);
      } else if (line.isNull(RUN_TIME) || line.getLong(PROCESSORS) == 0) {
        count(period, Count.JOBS_NEVER_RAN, 1);
        if (!line.isNull(SUBMIT) && !isPart(line) && line.getLong(STATUS) != COMPLETED) {
          out.write(Periods.table(JobRuns.UNSTARTED, period), unstartedOf(line));
        }
      } else {
        double requeued = job == null ? Double.NaN : job.end();
        double end = startOf(line) + line.getDouble(RUN_TIME);
        job =
            job == null
                ? new Job(
                    line.getLong(JOB) + (++jobs == 1 ? "" : "#" + jobs), 0, !isPart(line), end)
                : new Job(job.id(), job.run() + 1, false, end);
        jobOfParts.put(owner, job);
        out.write(Periods.table(JobRuns.TABLE, period), runOf(line, job, requeued));
      }
    }
  }

  private static double submitOf(Row line) {
    return line.getLong(UNIX_START) + line.getDoubleOrNaN(SUBMIT);
  }

  private static double startOf(Row line) {
    return submitOf(line) + Math.max(0, line.getDouble(WAIT));
  }

  /** Sets the columns that a job has whether or not it ran. */
  private static void describe(Row line, Table table, Row job) {
    job.setText(table.indexOf("user"), nameOf(line, "user"));
    job.setText(table.indexOf("account"), nameOf(line, "group"));
    job.setText(table.indexOf("queue"), nameOf(line, "queue"));
    job.setDoubleOrNull(table.indexOf("submit_s"), submitOf(line));
    job.setDoubleOrNull(
        table.indexOf("eligible_s"), known(line, "wait_s") >= 0 ? submitOf(line) : Double.NaN);
    job.copy(table.indexOf("requested_cores"), line, REQUESTED);
    job.setDoubleOrNull(table.indexOf("requested_time_s"), known(line, "requested_time_s"));
  }

  private static String nameOf(Row line, String column) {
    int index = RAW.indexOf(column);
    return line.isNull(index) ? "" : Long.toString(line.getLong(index));
  }

  /** The wait of a job that did not start is its time in the queue. */
  private static Row unstartedOf(Row line) {
    Table table = JobRuns.UNSTARTED;
    Row job = new Row(table);
    describe(line, table, job);
    job.setText(table.indexOf("job_id"), nameOf(line, "job"));
    job.setDouble(table.indexOf("left_s"), startOf(line));
    job.setLong(table.indexOf("jobs"), 1);
    if (line.getLong(REQUESTED) <= 0 && line.getLong(PROCESSORS) > 0) {
      job.copy(table.indexOf("requested_cores"), line, PROCESSORS);
    }
    return job;
  }

  /** A later part of a job is requeued when the one before it ends; NaN for the first. */
  private Row runOf(Row line, Job job, double requeued) {
    long cores = line.getLong(PROCESSORS);
    double start = startOf(line);
    double duration = line.getDouble(RUN_TIME);
    double cpuOfEach = known(line, "average_cpu_s");

    run.clear();
    run.setText(JobRuns.JOB, job.id());
    run.setLong(JobRuns.RUN, job.run());
    describe(line, JobRuns.TABLE, run);
    run.setText(JobRuns.TABLE.indexOf("group"), nameOf(line, "group"));
    if (requeued > submitOf(line) && known(line, "wait_s") >= 0) {
      set("eligible_s", Math.min(requeued, start));
    }
    run.setDoubleOrNull(JobRuns.START, start);
    run.setDoubleOrNull(JobRuns.END, start + duration);
    run.setDoubleOrNull(JobRuns.DURATION, duration);
    run.setLong(JobRuns.CORES, cores);
    run.setDouble(JobRuns.CORE_TIME, duration * cores);
    run.setBoolean(JobRuns.FIRST_HOST_ONLY, false);
    run.setDoubleOrNull(JobRuns.CPU_TIME, cpuOfEach * cores);
    run.setDoubleOrNull(JobRuns.CPU_PERCENT, 100 * cpuOfEach / duration);
    set("memory_bytes", known(line, "memory_kb") * KB * cores);
    long askedFor = line.getLong(REQUESTED) > 0 ? line.getLong(REQUESTED) : cores;
    set("requested_memory_bytes", known(line, "requested_memory_kb") * KB * askedFor);
    run.setText(JobRuns.OUTCOME, outcomeOf(line));
    run.setText(JobRuns.CAUSE, causeOf(line));
    return run;
  }

  private static double known(Row line, String column) {
    double value = line.getDoubleOrNaN(RAW.indexOf(column));
    return value >= 0 ? value : Double.NaN;
  }

  private void set(String column, double value) {
    run.setDoubleOrNull(JobRuns.TABLE.indexOf(column), value);
  }

  private static String outcomeOf(Row line) {
    return switch (line.isNull(STATUS) ? -1 : line.getInt(STATUS)) {
      case 1, 3 -> "finish";
      case 0, 4 -> "fail";
      case 2 -> "rerun";
      case 5 -> "kill";
      default -> "unknown";
    };
  }

  private static String causeOf(Row line) {
    return switch (line.getInt(STATUS)) {
      case 2 -> "preempted";
      case 5 -> "cancelled";
      default -> "";
    };
  }

  /** Keys a line by its job's number. Whole jobs come before parts. */
  static final class ByJob extends Mapper<LongWritable, Row, SortKey, Row> {
    private final SortKey key = new SortKey();

    @SuppressWarnings("NullAway.Init") // Hadoop calls setup first.
    private SwfDerivation.LogStarts logStarts;

    private long firstJob;

    @Override
    protected void setup(Mapper<LongWritable, Row, SortKey, Row>.Context task) {
      logStarts = TaskSetting.get(task.getConfiguration(), SwfDerivation.LogStarts.class);
      firstJob = Periods.of(task.getConfiguration()).start();
    }

    @Override
    protected void map(
        LongWritable place, Row line, Mapper<LongWritable, Row, SortKey, Row>.Context out)
        throws IOException, InterruptedException {
      if (line.getLong(JOB) < firstJob) {
        return;
      }
      if (line.isNull(UNIX_START)) {
        line.setLong(UNIX_START, logStarts.at(place.get()));
      }
      key.clear().add(line.getLong(JOB)).endPartition().endGroup().add(isPart(line) ? 1 : 0);
      out.write(key.add(place.get()), line);
    }
  }
}
