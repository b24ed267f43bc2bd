package myrmex.etl;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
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
  private static final int STATUS = RAW.indexOf("status");
  private static final int UNIX_START = RAW.indexOf("unix_start_s");
  private static final int KB = 1024;

  private final Row run = new Row(JobRuns.TABLE);

  SwfRuns() {
    super(
        Count.JOBS_NEVER_RAN,
        Count.JOBS_WITHOUT_PROCESSORS,
        Count.REPEATED_RECORDS,
        Count.PARTIAL_RECORDS);
  }

  @Override
  Table table() {
    return JobRuns.TABLE;
  }

  /** A job that was swapped out has a line for each part, beside the one that sums them up. */
  private static boolean isPart(Row line) {
    return line.getLong(STATUS) >= 2 && line.getLong(STATUS) <= 4;
  }

  /** Equal for the lines of one run, and sorts a log's whole jobs before their parts. */
  private static long[] identity(Row line) {
    return new long[] {
      line.getLong(UNIX_START),
      isPart(line) ? 1 : 0,
      line.getLong(SUBMIT),
      line.getLong(WAIT),
      line.isNull(RUN_TIME) ? -1 : line.getLong(RUN_TIME),
      line.getLong(PROCESSORS)
    };
  }

  @Override
  protected void reduce(SortKey key, Iterable<Row> lines, Context out)
      throws IOException, InterruptedException {
    int runs = 0;
    long[] previous = {};
    long summedUpInLog = -1;
    for (Row line : lines) {
      long[] identity = identity(line);
      if (Arrays.equals(identity, previous)) {
        count(Count.REPEATED_RECORDS, 1);
      } else if (isPart(line) && summedUpInLog == line.getLong(UNIX_START)) {
        count(Count.PARTIAL_RECORDS, 1);
      } else if (line.isNull(RUN_TIME) || line.getLong(PROCESSORS) == 0) {
        count(
            line.getDouble(RUN_TIME) > 0 ? Count.JOBS_WITHOUT_PROCESSORS : Count.JOBS_NEVER_RAN, 1);
      } else {
        out.write(JobRuns.TABLE, runOf(line, runs++));
        summedUpInLog = isPart(line) ? -1 : line.getLong(UNIX_START);
      }
      previous = identity;
    }
  }

  private Row runOf(Row line, int number) {
    long cores = line.getLong(PROCESSORS);
    double submit = line.getLong(UNIX_START) + line.getDoubleOrNaN(SUBMIT);
    double start = submit + Math.max(0, line.getDouble(WAIT));
    double duration = line.getDouble(RUN_TIME);
    double cpuOfEach = known(line, "average_cpu_s");
    int requested = RAW.indexOf("requested_processors");

    run.clear();
    run.setText(JobRuns.JOB, Long.toString(line.getLong(JOB)));
    run.setLong(JobRuns.RUN, number);
    for (String name : List.of("user", "group", "queue")) {
      if (!line.isNull(RAW.indexOf(name))) {
        run.setText(JobRuns.TABLE.indexOf(name), Long.toString(line.getLong(RAW.indexOf(name))));
      }
    }
    set("submit_s", submit);
    run.setDoubleOrNull(JobRuns.START, start);
    run.setDoubleOrNull(JobRuns.END, start + duration);
    run.setDoubleOrNull(JobRuns.DURATION, duration);
    run.setLong(JobRuns.CORES, cores);
    run.setDoubleOrNull(JobRuns.CPU_TIME, cpuOfEach * cores);
    run.setDoubleOrNull(JobRuns.CPU_PERCENT, 100 * cpuOfEach / duration);
    set("memory_bytes", known(line, "memory_kb") * KB * cores);
    run.copy(JobRuns.TABLE.indexOf("requested_cores"), line, requested);
    long askedFor = line.getLong(requested) > 0 ? line.getLong(requested) : cores;
    set("requested_memory_bytes", known(line, "requested_memory_kb") * KB * askedFor);
    set("requested_time_s", known(line, "requested_time_s"));
    run.setText(JobRuns.OUTCOME, outcomeOf(line));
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

  /** Keys a line by its job's number. */
  static final class ByJob extends Mapper<LongWritable, Row, SortKey, Row> {
    private final SortKey key = new SortKey();

    @Override
    protected void map(
        LongWritable place, Row line, Mapper<LongWritable, Row, SortKey, Row>.Context out)
        throws IOException, InterruptedException {
      key.clear().add(line.getLong(JOB)).endPartition().endGroup();
      for (long part : identity(line)) {
        key.add(part);
      }
      out.write(key.add(place.get()), line);
    }
  }
}
