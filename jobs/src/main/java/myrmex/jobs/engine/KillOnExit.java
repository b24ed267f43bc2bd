package myrmex.jobs.engine;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Submits a job to YARN, and kills it if Ctrl-C or SIGTERM ends the driver before this closes. */
final class KillOnExit implements AutoCloseable {
  /** Before the hooks that close the terminal and the file systems. */
  private static final int PRIORITY = FileSystem.SHUTDOWN_HOOK_PRIORITY + 10;

  private static final int SUBMISSION_SECONDS = 10;

  /** For the submission and the kill together. A workflow's runner waits a little longer. */
  private static final int PATIENCE_SECONDS = 25;

  private final Job job;
  private final YarnClient yarn;
  private final JobProgress progress;
  private final Runnable hook = this::killOnceSubmitted;

  /** Null if the submission failed. */
  private final CompletableFuture<@Nullable ApplicationId> submitted = new CompletableFuture<>();

  KillOnExit(Job job, YarnClient yarn, JobProgress progress) {
    this.job = job;
    this.yarn = yarn;
    this.progress = progress;
  }

  ApplicationId submit() throws IOException, InterruptedException, ClassNotFoundException {
    ShutdownHookManager.get().addShutdownHook(hook, PRIORITY, PATIENCE_SECONDS, SECONDS);
    try {
      job.submit();
      JobID id = job.getJobID();
      ApplicationId application =
          ApplicationId.newInstance(Long.parseLong(id.getJtIdentifier()), id.getId());
      submitted.complete(application);
      return application;
    } finally {
      submitted.complete(null);
    }
  }

  private void killOnceSubmitted() {
    try {
      ApplicationId application = submitted.get(SUBMISSION_SECONDS, SECONDS);
      if (application != null) {
        kill(application);
      }
    } catch (TimeoutException | ExecutionException e) {
      LoggerFactory.getLogger(KillOnExit.class).warn("Stopped during a submission", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** By way of the resource manager, which is quickest but leaves the staged job jar behind. */
  private void kill(ApplicationId application) {
    progress.report("killing " + application);
    try {
      yarn.killApplication(application);
      Path staged = new Path(job.getConfiguration().get(MRJobConfig.MAPREDUCE_JOB_DIR));
      staged.getFileSystem(job.getConfiguration()).delete(staged, true);
    } catch (IOException | YarnException e) {
      progress.report(e.getMessage() + "; run yarn application -kill " + application);
    }
  }

  /**
   * Like {@link System#exit}, this never returns once the process is ending. The command would
   * otherwise take the kill for a failure, and be cut off while it clears its output away.
   */
  @Override
  public void close() throws InterruptedException {
    try {
      ShutdownHookManager.get().removeShutdownHook(hook);
    } catch (IllegalStateException ending) {
      new CountDownLatch(1).await();
    }
  }
}
