package myrmex.jobs.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.mapreduce.util.MRJobConfUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeartbeatTest {
  private static final int REPORTS = 5;
  private static final List<String> HEARD = new CopyOnWriteArrayList<>();
  private static volatile Job running;

  @Test
  @Timeout(value = 5, unit = TimeUnit.MINUTES)
  void aMapperAndAReducerThatReadNothingGoOnReporting() throws Exception {
    try (Engine engine = new Engine(new Configuration(), new PrintWriter(Writer.nullWriter()))) {
      Job job = engine.newJob("silent");
      NumberedTasks.configure(job, 1);
      job.setMapperClass(SilentMapper.class);
      job.setReducerClass(SilentReducer.class);
      job.setOutputKeyClass(IntWritable.class);
      job.setOutputValueClass(NullWritable.class);
      job.setOutputFormatClass(NullOutputFormat.class);
      job.getConfiguration().setInt(MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, 10);
      job.getConfiguration().setBoolean(EngineTasks.ALWAYS_JOBS, true);
      running = job;
      engine.run(job);
    }

    assertThat(HEARD).containsExactly("map", "reduce");
  }

  /** A counter reaches the driver only with a report of progress, and does not cause one. */
  private static void awaitReports(TaskAttemptContext task, String name)
      throws IOException, InterruptedException {
    for (int sent = 1; sent <= REPORTS; sent++) {
      task.getCounter("test", name).increment(1);
      while (received(name) < sent) {
        Thread.sleep(10);
      }
    }
    HEARD.add(name);
  }

  private static long received(String name) throws IOException {
    try {
      return running.getCounters().findCounter("test", name).getValue();
    } catch (IllegalStateException stillSubmitting) {
      return 0;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "600000, 600000, 6000",
    "20000, 20000, 200",
    "86400000, 86400000, 6000",
    "0, 4611686018427387903, 6000"
  })
  void anyTimeoutIsKeptAndATaskReportsLongBeforeItCountsAsStuck(
      long given, long timeout, long interval) throws Exception {
    Job job = Job.getInstance();
    Configuration conf = job.getConfiguration();
    conf.setLong(MRJobConfig.TASK_TIMEOUT, given);
    NumberedTasks.configure(job, 1);
    TrainingBudget.giveMappers(conf);

    Heartbeat.configure(job);

    assertThat(conf.getLong(MRJobConfig.TASK_TIMEOUT, -1)).isEqualTo(timeout);
    assertThat(MRJobConfUtil.getTaskProgressReportInterval(conf)).isEqualTo(interval);
  }

  static final class SilentMapper
      extends Mapper<IntWritable, NullWritable, IntWritable, NullWritable> {
    @Override
    protected void setup(Context task) throws IOException, InterruptedException {
      awaitReports(task, "map");
    }
  }

  static final class SilentReducer
      extends Reducer<IntWritable, NullWritable, IntWritable, NullWritable> {
    @Override
    protected void cleanup(
        Reducer<IntWritable, NullWritable, IntWritable, NullWritable>.Context task)
        throws IOException, InterruptedException {
      awaitReports(task, "reduce");
    }
  }
}
