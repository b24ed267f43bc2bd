package myrmex.jobs.engine;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;
import org.jspecify.annotations.Nullable;

/** Listens to the embedded runner's log, the only place where it tells why a job failed. */
final class EmbeddedFailures implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 5;

  private final Logger runnerLog = Logger.getLogger(LocalJobRunner.class);
  private final Listener listener = new Listener();

  EmbeddedFailures() {
    if (!runnerLog.isEnabledFor(Level.WARN)) {
      runnerLog.setLevel(Level.WARN);
    }
    runnerLog.addAppender(listener);
  }

  /** The runner marks a job as failed just before it logs the cause, so this may wait a moment. */
  @Nullable Throwable await(JobID job) throws InterruptedException {
    LoggingEvent event;
    while ((event = listener.events.poll(PATIENCE_SECONDS, TimeUnit.SECONDS)) != null) {
      if (job.toString().equals(event.getRenderedMessage())) {
        return event.getThrowableInformation().getThrowable();
      }
    }
    return null;
  }

  @Override
  public void close() {
    runnerLog.removeAppender(listener);
  }

  private static final class Listener extends AppenderSkeleton {
    final BlockingQueue<LoggingEvent> events = new LinkedBlockingQueue<>();

    @Override
    protected void append(LoggingEvent event) {
      if (event.getThrowableInformation() != null) {
        events.add(event);
      }
    }

    @Override
    public boolean requiresLayout() {
      return false;
    }

    @Override
    public void close() {}
  }
}
