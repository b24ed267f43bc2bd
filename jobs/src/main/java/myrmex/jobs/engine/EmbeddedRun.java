package myrmex.jobs.engine;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Job;

/** One job on the embedded runner, from its submission to its end or its real cause of failure. */
final class EmbeddedRun {
  private static final long POLL_MILLIS = 10;

  private EmbeddedRun() {}

  static void runToEnd(Job job, JobProgress progress)
      throws IOException, InterruptedException, ClassNotFoundException {
    String name = job.getJobName(); // The runner's status, which answers later, has no name.
    try (EmbeddedFailures failures = new EmbeddedFailures()) {
      job.submit();
      while (!job.isComplete()) {
        Thread.sleep(POLL_MILLIS);
        if (progress.isDue()) {
          float maps = job.mapProgress();
          progress.report(
              job.getNumReduceTasks() == 0 && (maps == 0 || maps == 1)
                  ? "map tasks running"
                  : maps < 1 ? "map " + JobProgress.percent(maps) : "reduce tasks running");
        }
      }
      if (job.isSuccessful()) {
        return;
      }
      Throwable thrown = failures.await(job.getJobID());
      if (thrown == null) {
        throw new IOException("the job \"" + name + "\" failed, and Hadoop logged no cause.");
      }
      TaskFailure.rethrowLocal(thrown, name);
    }
  }
}
