package myrmex.jobs.engine;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One job on YARN, from its submission to its end or its real cause of failure.
 *
 * <p>The verdict is the resource manager's. Once the application master has gone, {@link
 * Job#isSuccessful()} needs a history server: it throws if that is down, and calls a failed job a
 * success if none is configured. The application master is only asked why attempts failed.
 */
final class YarnRun {
  private static final long POLL_MILLIS = 200;
  private static final int EVENTS_PER_CALL = 1000;

  private final Job job;
  private final YarnClient yarn;
  private final ApplicationId application;
  private final Map<TaskID, TaskFailure> failures = new LinkedHashMap<>();
  private @Nullable TaskFailure badInput;
  private int eventsSeen;

  private YarnRun(Job submitted, YarnClient yarn, ApplicationId application) {
    this.job = submitted;
    this.yarn = yarn;
    this.application = application;
  }

  static void runToEnd(Job job, JobProgress progress)
      throws IOException, InterruptedException, ClassNotFoundException {
    String name = job.getJobName();
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(job.getConfiguration());
      yarn.start();
      GpuRequest.check(job.getConfiguration(), yarn);
      try (KillOnExit guard = new KillOnExit(job, yarn, progress)) {
        YarnRun run = new YarnRun(job, yarn, guard.submit());
        ApplicationReport end = run.awaitEnd(progress);
        if (end.getFinalApplicationStatus() != FinalApplicationStatus.SUCCEEDED) {
          run.causeOf(end).rethrow(name);
        }
      }
    } catch (YarnException e) {
      throw new IOException("YARN lost track of the job \"" + name + "\": " + e.getMessage(), e);
    }
  }

  private ApplicationReport awaitEnd(JobProgress progress)
      throws IOException, InterruptedException, YarnException {
    progress.report("submitted as " + application);
    while (true) {
      ApplicationReport report = yarn.getApplicationReport(application);
      YarnApplicationState state = report.getYarnApplicationState();
      if (state == YarnApplicationState.FINISHED
          || state == YarnApplicationState.FAILED
          || state == YarnApplicationState.KILLED) {
        return report;
      }
      boolean running = state == YarnApplicationState.RUNNING;
      if (running && badInput == null) {
        readFailedAttempts();
        if (badInput != null) {
          kill(); // A retry would read the same input.
        }
      }
      if (progress.isDue()) {
        progress.report(
            running
                ? JobProgress.percent(report.getProgress())
                : "waiting to start in the queue " + report.getQueue());
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  /** By way of the application master if it answers, because it then deletes its staged files. */
  private void kill() throws IOException, YarnException {
    try {
      job.killJob();
    } catch (IOException unanswered) {
      yarn.killApplication(application);
    }
  }

  private TaskFailure causeOf(ApplicationReport end) throws InterruptedException {
    String diagnostics = end.getDiagnostics();
    if (badInput == null && failureNamedIn(diagnostics).isEmpty()) {
      readFailedAttempts(); // The application master answers for five more seconds.
    }
    if (badInput != null) {
      return badInput;
    }
    String verdict = "YARN reports it as " + end.getFinalApplicationStatus();
    return failureNamedIn(diagnostics)
        .orElseGet(() -> TaskFailure.parse(diagnostics.isBlank() ? verdict : diagnostics))
        .onYarn(application.toString());
  }

  /** YARN names the task that ended the job. Other tasks may have failed and then recovered. */
  private Optional<TaskFailure> failureNamedIn(String diagnostics) {
    return failures.keySet().stream()
        .filter(task -> diagnostics.contains(task.toString()))
        .findFirst()
        .map(failures::get);
  }

  private void readFailedAttempts() throws InterruptedException {
    try {
      TaskCompletionEvent[] events;
      do {
        events = job.getTaskCompletionEvents(eventsSeen, EVENTS_PER_CALL);
        for (TaskCompletionEvent event : events) {
          if (event.getStatus() == TaskCompletionEvent.Status.FAILED
              || event.getStatus() == TaskCompletionEvent.Status.TIPFAILED) {
            readFailure(event.getTaskAttemptId());
          }
          eventsSeen++;
        }
      } while (events.length == EVENTS_PER_CALL);
    } catch (IOException e) {
      LoggerFactory.getLogger(YarnRun.class).warn("No word on the tasks of {}", application, e);
    }
  }

  private void readFailure(TaskAttemptID attempt) throws IOException, InterruptedException {
    String diagnostics = String.join("\n", job.getTaskDiagnostics(attempt));
    if (diagnostics.isBlank()) {
      return;
    }
    TaskFailure failure = TaskFailure.parse(diagnostics);
    failures.put(attempt.getTaskID(), failure);
    if (failure.badInput() && badInput == null) {
      badInput = failure;
    }
  }
}
