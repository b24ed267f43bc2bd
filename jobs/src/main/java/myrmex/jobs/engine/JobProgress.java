package myrmex.jobs.engine;

import java.io.PrintWriter;
import java.time.Duration;

/** Tells the user how one job is doing, at a pace that suits a log file as well as a terminal. */
final class JobProgress {
  private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(15);

  private final String jobName;
  private final PrintWriter out;
  private long lastReportNanos = System.nanoTime();

  JobProgress(String jobName, PrintWriter out) {
    this.jobName = jobName;
    this.out = out;
  }

  boolean isDue() {
    return System.nanoTime() - lastReportNanos > BETWEEN_REPORTS.toNanos();
  }

  void reportIfDue(String state) {
    if (isDue()) {
      report(state);
    }
  }

  void report(String state) {
    out.println(jobName + ": " + state);
    lastReportNanos = System.nanoTime();
  }

  static String percent(float share) {
    return (int) (100 * share) + "%";
  }
}
