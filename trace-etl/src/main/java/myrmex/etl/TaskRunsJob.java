package myrmex.etl;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** The secondary sort that turns task events into {@link TaskRuns}. */
final class TaskRunsJob {
  private static final long EVENTS_PER_REDUCER = 500_000;

  private TaskRunsJob() {}

  /** Sets a job up to write the table's folder below {@code out}. */
  static void configure(Job job, List<TableFile> events, List<Integer> stretches, Path out)
      throws IOException {
    TaskEventInput.configure(job, events, stretches);
    job.setMapperClass(KeyMapper.class);
    job.setMapOutputKeyClass(TaskEventKey.class);
    job.setMapOutputValueClass(TaskEvent.class);
    job.setPartitionerClass(TaskEventKey.ByTask.class);
    job.setSortComparatorClass(TaskEventKey.EventOrder.class);
    job.setGroupingComparatorClass(TaskEventKey.SameTask.class);
    job.setReducerClass(TaskRunsReducer.class);
    job.setOutputFormatClass(Output.class);
    FileOutputFormat.setOutputPath(job, out);
    Configuration conf = job.getConfiguration();
    if (isDefault(conf, MRJobConfig.NUM_REDUCES)) {
      long rows = events.stream().mapToLong(TableFile::rows).sum();
      job.setNumReduceTasks(Math.toIntExact(1 + rows / EVENTS_PER_REDUCER));
    }
    job.setNumReduceTasks(Math.max(1, job.getNumReduceTasks()));
    if (isDefault(conf, MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT)) {
      // The reducer needs little memory, so what the shuffle holds need not go to disk first.
      conf.setFloat(MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, 0.5f);
    }
  }

  private static boolean isDefault(Configuration conf, String key) {
    String[] sources = conf.getPropertySources(key);
    return sources == null || sources[sources.length - 1].endsWith("-default.xml");
  }

  /** Keys each event for the sort. */
  static final class KeyMapper extends Mapper<LongWritable, TaskEvent, TaskEventKey, TaskEvent> {
    private final TaskEventKey key = new TaskEventKey();

    @Override
    protected void map(LongWritable place, TaskEvent event, Context task)
        throws IOException, InterruptedException {
      key.set(event, place.get());
      task.write(key, event);
    }
  }

  /** One Parquet file for each reducer, below its attempt's work path. */
  static final class Output extends FileOutputFormat<NullWritable, Row> {
    @Override
    public RecordWriter<NullWritable, Row> getRecordWriter(TaskAttemptContext task)
        throws IOException {
      Path folder = new Path(getDefaultWorkFile(task, "").getParent(), TaskRuns.TABLE.name());
      String name = TableFolder.fileName(task.getTaskAttemptID().getTaskID().getId());
      TableWriter rows =
          new TableWriter(task.getConfiguration(), new Path(folder, name), TaskRuns.TABLE);
      return new RecordWriter<>() {
        @Override
        public void write(NullWritable none, Row row) throws IOException {
          rows.write(row);
        }

        @Override
        public void close(TaskAttemptContext unused) throws IOException {
          rows.close();
        }
      };
    }
  }
}
