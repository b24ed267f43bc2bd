package myrmex.jobs.engine;

import java.io.IOException;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.util.Progressable;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Keeps YARN from killing a task that is at work. Hadoop counts each record read as progress, so a
 * task that trains, searches or simulates has to report from a timer.
 */
final class Heartbeat implements AutoCloseable {
  private static final String MAPPER = "myrmex.heartbeat.mapper";
  private static final String REDUCER = "myrmex.heartbeat.reducer";

  /** A beat only sets a flag, which Hadoop sends at its own pace. */
  private static final long BEAT_MILLIS = 100;

  /** Hadoop's pace under its default timeout. */
  private static final long LONGEST_REPORT_INTERVAL_MILLIS = 6000;

  private final Timer timer = new Timer("heartbeat", /* isDaemon= */ true);

  private Heartbeat(Progressable task) {
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            task.progress();
          }
        },
        0,
        BEAT_MILLIS);
  }

  /** For a job that is ready to submit. */
  static void configure(Job job) throws ClassNotFoundException {
    Configuration conf = job.getConfiguration();
    limitReportInterval(conf);
    // Tasks that stream records get no timer, so that the timeout still ends one that hangs.
    if (job.getInputFormatClass() == NumberedTasks.class) {
      conf.setClass(MAPPER, job.getMapperClass(), Mapper.class);
      conf.setClass(REDUCER, job.getReducerClass(), Reducer.class);
      job.setMapperClass(BeatingMapper.class);
      job.setReducerClass(BeatingReducer.class);
    }
  }

  /**
   * A task reports every hundredth of its timeout, and never if that is 0. Whatever the timeout, it
   * is killed as stuck unless it has reported within its first 10 minutes.
   */
  private static void limitReportInterval(Configuration conf) {
    long timeout = conf.getLong(MRJobConfig.TASK_TIMEOUT, MRJobConfig.DEFAULT_TASK_TIMEOUT_MILLIS);
    if (timeout <= 0) {
      timeout = Long.MAX_VALUE / 2; // Hadoop would raise 0 to twice the interval.
      conf.setLong(MRJobConfig.TASK_TIMEOUT, timeout);
    }
    if (timeout / 100 > LONGEST_REPORT_INTERVAL_MILLIS) {
      Engine.setUnlessGiven(
          conf, MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, LONGEST_REPORT_INTERVAL_MILLIS);
    }
  }

  @Override
  public void close() {
    timer.cancel();
  }

  @SuppressWarnings("unchecked") // Hadoop itself knows no more about a job's types.
  private static <T> T instanceOf(String key, Configuration conf, Class<? super T> type) {
    return (T) type.cast(ReflectionUtils.newInstance(conf.getClass(key, type), conf));
  }

  static final class BeatingMapper<K, V, L, W> extends Mapper<K, V, L, W> {
    @Override
    public void run(Mapper<K, V, L, W>.Context task) throws IOException, InterruptedException {
      try (Heartbeat unused = new Heartbeat(task)) {
        Mapper<K, V, L, W> mapper = instanceOf(MAPPER, task.getConfiguration(), Mapper.class);
        mapper.run(task);
      }
    }
  }

  static final class BeatingReducer<K, V, L, W> extends Reducer<K, V, L, W> {
    @Override
    public void run(Reducer<K, V, L, W>.Context task) throws IOException, InterruptedException {
      try (Heartbeat unused = new Heartbeat(task)) {
        Reducer<K, V, L, W> reducer = instanceOf(REDUCER, task.getConfiguration(), Reducer.class);
        reducer.run(task);
      }
    }
  }
}
