package myrmex.jobs.engine;

import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.jspecify.annotations.Nullable;

/** Submits one job, shows the progress of a long one, and turns a failure into its real cause. */
final class JobWatch {
  private static final Duration EMBEDDED_POLL = Duration.ofMillis(10);
  private static final Duration CLUSTER_POLL = Duration.ofMillis(200);
  private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(15);
  private static final int EVENTS_PER_CALL = 1000;

  private final Job job;
  private final boolean embedded;
  private final PrintWriter progress;
  private int eventsSeen;
  private @Nullable TaskFailure lastFailure;

  JobWatch(Job job, boolean embedded, PrintWriter progress) {
    this.job = job;
    this.embedded = embedded;
    this.progress = progress;
  }

  void runToEnd() throws IOException, InterruptedException {
    try (EmbeddedFailures embeddedFailures = new EmbeddedFailures()) {
      submit();
      awaitEnd();
      if (job.isSuccessful()) {
        return;
      }
      if (embedded) {
        lastFailure = embeddedFailures.await(job.getJobID());
      } else {
        readFailedAttempts();
      }
      TaskFailure failure =
          lastFailure != null ? lastFailure : TaskFailure.parse(job.getStatus().getFailureInfo());
      failure.rethrow(job.getJobName());
    }
  }

  private void submit() throws IOException, InterruptedException {
    try {
      job.submit();
    } catch (ClassNotFoundException e) {
      throw new IOException("a class of " + job.getJobName() + " is missing: " + e.getMessage(), e);
    }
  }

  private void awaitEnd() throws IOException, InterruptedException {
    long nextReport = System.nanoTime() + BETWEEN_REPORTS.toNanos();
    while (!job.isComplete()) {
      Thread.sleep((embedded ? EMBEDDED_POLL : CLUSTER_POLL).toMillis());
      if (!embedded) {
        readFailedAttempts();
      }
      if (System.nanoTime() - nextReport > 0) {
        float maps = job.mapProgress();
        progress.printf(
            "%s: %s%n",
            job.getJobName(), maps < 1 ? "map " + (int) (100 * maps) + "%" : "finishing");
        nextReport = System.nanoTime() + BETWEEN_REPORTS.toNanos();
      }
    }
  }

  /** Read while the job runs: once it has ended, only a history server could tell. */
  private void readFailedAttempts() throws IOException, InterruptedException {
    for (TaskCompletionEvent event : job.getTaskCompletionEvents(eventsSeen, EVENTS_PER_CALL)) {
      eventsSeen++;
      if (event.getStatus() == TaskCompletionEvent.Status.FAILED
          || event.getStatus() == TaskCompletionEvent.Status.TIPFAILED) {
        String[] diagnostics = job.getTaskDiagnostics(event.getTaskAttemptId());
        TaskFailure failure = TaskFailure.parse(String.join("\n", diagnostics));
        lastFailure = failure;
        if (failure.badInput()) {
          job.killJob(); // A retry would read the same input.
          failure.rethrow(job.getJobName());
        }
      }
    }
  }
}
