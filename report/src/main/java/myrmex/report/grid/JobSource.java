package myrmex.report.grid;

import java.util.Locale;
import myrmex.grid.workload.JobLog;
import myrmex.report.ConsoleTable;
import org.jspecify.annotations.Nullable;

/**
 * Where the jobs of {@code grid auction}, {@code economy} and {@code qos} came from.
 *
 * @param synthetic always true, since the study makes up part of each job
 * @param loggedJobs null without a log
 * @param data a sentence that says what is logged and what is synthetic
 */
public record JobSource(boolean synthetic, @Nullable Integer loggedJobs, String data)
    implements GridResult.Details {
  /** Without a log. {@code madeUp} names what the study adds to each job. */
  public static JobSource generated(String madeUp) {
    return new JobSource(true, null, "the jobs are synthetic, as are their " + madeUp);
  }

  /** From a log with so many runs. */
  public static JobSource logged(JobLog log, long runs, boolean syntheticLog, String madeUp) {
    return new JobSource(
        true,
        log.logged().size(),
        String.format(
            Locale.ROOT,
            "the jobs come from %,d of the %slog's %,d runs; their %s are synthetic",
            log.logged().size(),
            syntheticLog ? "synthetic " : "",
            runs,
            madeUp));
  }

  @Override
  public void describe(ConsoleTable table) {
    table.row("data", data);
  }
}
