package myrmex.jobs.joblog;

import java.util.ArrayList;
import java.util.List;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.queue.Ending;
import myrmex.queue.Run;
import org.apache.commons.lang3.StringUtils;

/**
 * Turns the rows of {@code job_runs} and {@code running_jobs} into runs.
 *
 * @param swf whether the log is in SWF, which has no status for a timeout and no holds, and may
 *     lack the waits
 */
record RunRows(boolean swf) {
  static final Table ENDED =
      JobRuns.TABLE.select(
          "user",
          "account",
          "queue",
          "submit_s",
          "eligible_s",
          "start_s",
          "end_s",
          "duration_s",
          "cores",
          "gpus",
          "requested_memory_bytes",
          "requested_time_s",
          "core_time_s",
          "cpu_pct",
          "memory_bytes",
          "first_host_cpu_only",
          "hosts",
          "host_cores",
          "outcome",
          "cause");
  static final Table RUNNING = new Table(JobRuns.RUNNING.name(), ENDED.columns());

  private static final int USER = ENDED.indexOf("user");
  private static final int ACCOUNT = ENDED.indexOf("account");
  private static final int QUEUE = ENDED.indexOf("queue");
  private static final int SUBMIT = ENDED.indexOf("submit_s");
  private static final int ELIGIBLE = ENDED.indexOf("eligible_s");
  private static final int START = ENDED.indexOf("start_s");
  private static final int END = ENDED.indexOf("end_s");
  private static final int DURATION = ENDED.indexOf("duration_s");
  private static final int CORES = ENDED.indexOf("cores");
  private static final int GPUS = ENDED.indexOf("gpus");
  private static final int REQUESTED_MEMORY = ENDED.indexOf("requested_memory_bytes");
  private static final int REQUESTED_TIME = ENDED.indexOf("requested_time_s");
  private static final int CORE_TIME = ENDED.indexOf("core_time_s");
  private static final int CPU_PERCENT = ENDED.indexOf("cpu_pct");
  private static final int MEMORY = ENDED.indexOf("memory_bytes");
  private static final int FIRST_HOST_ONLY = ENDED.indexOf("first_host_cpu_only");
  private static final int HOSTS = ENDED.indexOf("hosts");
  private static final int HOST_CORES = ENDED.indexOf("host_cores");
  private static final int OUTCOME = ENDED.indexOf("outcome");
  private static final int CAUSE = ENDED.indexOf("cause");

  /** Some schedulers stop a job this long before its limit, or a tenth of a short limit. */
  private static final double EARLY_STOP_S = 60;

  Run runOf(Row row) {
    double start = row.getDoubleOrNaN(START);
    double duration = row.getDoubleOrNaN(DURATION);
    double limit = row.getDoubleOrNaN(REQUESTED_TIME);
    long cores = row.getLong(CORES);
    double wait =
        swf && row.isNull(ELIGIBLE) ? Double.NaN : Math.max(0, start - row.getDoubleOrNaN(SUBMIT));
    // Where only the first host's CPU time is logged, so is only its memory. No run needs none.
    boolean memoryKnown = !row.getBoolean(FIRST_HOST_ONLY) && row.getDoubleOrNaN(MEMORY) > 0;
    return new Run(
        new Run.Owner(row.getString(USER), row.getString(ACCOUNT), row.getString(QUEUE)),
        wait,
        swf ? Double.NaN : Math.min(wait, Math.max(0, start - row.getDoubleOrNaN(ELIGIBLE))),
        start,
        row.getDoubleOrNaN(END),
        duration,
        new Run.Request(
            cores,
            row.isNull(GPUS) ? Double.NaN : (double) row.getLong(GPUS),
            row.getDoubleOrNaN(REQUESTED_MEMORY),
            limit),
        new Run.Use(
            row.getDoubleOrNaN(CORE_TIME),
            row.getDoubleOrNaN(CPU_PERCENT) / 100,
            memoryKnown ? row.getDouble(MEMORY) : Double.NaN),
        hostsOf(row),
        endingOf(row, limit > 0 && duration >= limit - Math.min(EARLY_STOP_S, limit / 10)),
        !swf || limit > 0);
  }

  private static List<Run.Host> hostsOf(Row row) {
    String[] names = StringUtils.split(row.getString(HOSTS), '+');
    String[] cores = StringUtils.split(row.getString(HOST_CORES), '+');
    List<Run.Host> hosts = new ArrayList<>(names.length);
    for (int i = 0; i < names.length; i++) {
      hosts.add(new Run.Host(names[i], i < cores.length ? Long.parseLong(cores[i]) : 0));
    }
    return hosts;
  }

  private Ending endingOf(Row row, boolean reachedLimit) {
    String outcome = row.getString(OUTCOME);
    if (swf && reachedLimit && (outcome.equals("fail") || outcome.equals("kill"))) {
      return Ending.TIMEOUT;
    }
    return switch (row.getString(CAUSE)) {
      case "memory" -> Ending.OUT_OF_MEMORY;
      case "node" -> Ending.NODE_FAILURE;
      case "preempted" -> Ending.INTERRUPTED;
      default ->
          switch (outcome) {
            case "finish" -> Ending.FINISHED;
            case "timeout" -> Ending.TIMEOUT;
            case "fail" -> Ending.FAILED;
            case "rerun" -> Ending.INTERRUPTED;
            case "kill" -> Ending.CANCELLED;
            default -> Ending.UNKNOWN;
          };
    };
  }
}
