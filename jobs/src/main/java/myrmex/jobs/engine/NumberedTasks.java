package myrmex.jobs.engine;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Input for map tasks that read no file: each task gets one record, its own number from 0. The
 * tasks of such a job get a {@link Heartbeat}.
 */
public final class NumberedTasks extends InputFormat<IntWritable, NullWritable> {
  private static final String COUNT = "myrmex.numbered-tasks.count";

  /** Gives the job {@code count} map tasks. */
  public static void configure(Job job, int count) {
    job.setInputFormatClass(NumberedTasks.class);
    job.getConfiguration().setInt(COUNT, count);
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) {
    return IntStream.range(0, job.getConfiguration().getInt(COUNT, 0))
        .<InputSplit>mapToObj(Split::new)
        .toList();
  }

  @Override
  public RecordReader<IntWritable, NullWritable> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new OneRecord(((Split) split).number);
  }

  private static final class Split extends InputSplit implements Writable {
    private int number;

    @SuppressWarnings("UnusedMethod") // Hadoop calls it.
    Split() {}

    Split(int number) {
      this.number = number;
    }

    @Override
    public long getLength() {
      return 0;
    }

    @Override
    public String[] getLocations() {
      return new String[0];
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(number);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      number = in.readInt();
    }
  }

  private static final class OneRecord extends RecordReader<IntWritable, NullWritable> {
    private final int number;
    private boolean read;

    OneRecord(int number) {
      this.number = number;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) {}

    @Override
    public boolean nextKeyValue() {
      boolean first = !read;
      read = true;
      return first;
    }

    @Override
    public IntWritable getCurrentKey() {
      return new IntWritable(number);
    }

    @Override
    public NullWritable getCurrentValue() {
      return NullWritable.get();
    }

    @Override
    public float getProgress() {
      return 0;
    }

    @Override
    public void close() {}
  }
}
