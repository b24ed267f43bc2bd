package myrmex.etl;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.counters.GenericCounter;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.hadoop.mapreduce.task.ReduceContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.Progress;

/** Runs one mapper or reducer on Hadoop's own contexts, without a job. */
public final class TaskDriver {
  /** A map output, serialised as in the shuffle. */
  public record Pair(byte[] key, byte[] value) {
    public static Pair of(Writable key, Writable value) {
      return new Pair(WritableUtils.toByteArray(key), WritableUtils.toByteArray(value));
    }
  }

  private TaskDriver() {}

  public static TaskAttemptContext attempt(Configuration conf, int number) {
    return new TaskAttemptContextImpl(conf, TaskAttemptID.forName("attempt_1_1_m_0_" + number));
  }

  /** Maps one split, and returns the committer of the attempt, which has not committed yet. */
  public static <K, V, A, B> FileOutputCommitter map(
      Mapper<K, V, A, B> mapper,
      InputFormat<K, V> input,
      InputSplit split,
      TaskAttemptContext task,
      BiConsumer<A, B> sink)
      throws IOException, InterruptedException {
    var committer = new FileOutputCommitter(FileOutputFormat.getOutputPath(task), task);
    try (RecordReader<K, V> reader = input.createRecordReader(split, task)) {
      reader.initialize(split, task);
      var context =
          new MapContextImpl<>(
              task.getConfiguration(),
              task.getTaskAttemptID(),
              reader,
              writerTo(sink),
              committer,
              new TaskAttemptContextImpl.DummyReporter(),
              split);
      mapper.run(new WrappedMapper<K, V, A, B>().getMapContext(context));
    }
    return committer;
  }

  /** Sorts, groups and reduces the pairs. As in a real task, keys and values are reused. */
  public static <K, V, A, B> void reduce(
      Reducer<K, V, A, B> reducer,
      List<Pair> pairs,
      Class<K> keyClass,
      Class<V> valueClass,
      WritableComparator order,
      WritableComparator grouping,
      BiConsumer<A, B> sink)
      throws IOException, InterruptedException {
    List<Pair> sorted = new ArrayList<>(pairs);
    sorted.sort((a, b) -> order.compare(a.key, 0, a.key.length, b.key, 0, b.key.length));
    @SuppressWarnings("unchecked") // WritableComparator implements the raw type.
    RawComparator<K> sameGroup = grouping;
    TaskAttemptContext task = attempt(new Configuration(), 0);
    var context =
        new ReduceContextImpl<>(
            task.getConfiguration(),
            task.getTaskAttemptID(),
            new SortedPairs(sorted),
            new GenericCounter(),
            new GenericCounter(),
            writerTo(sink),
            null,
            new TaskAttemptContextImpl.DummyReporter(),
            sameGroup,
            keyClass,
            valueClass);
    reducer.run(new WrappedReducer<K, V, A, B>().getReducerContext(context));
  }

  private static <A, B> RecordWriter<A, B> writerTo(BiConsumer<A, B> sink) {
    return new RecordWriter<>() {
      @Override
      public void write(A key, B value) {
        sink.accept(key, value);
      }

      @Override
      public void close(TaskAttemptContext task) {}
    };
  }

  private static final class SortedPairs implements RawKeyValueIterator {
    private final List<Pair> pairs;
    private int current = -1;

    SortedPairs(List<Pair> pairs) {
      this.pairs = pairs;
    }

    @Override
    public boolean next() {
      return ++current < pairs.size();
    }

    @Override
    public DataInputBuffer getKey() {
      return buffer(pairs.get(current).key);
    }

    @Override
    public DataInputBuffer getValue() {
      return buffer(pairs.get(current).value);
    }

    private static DataInputBuffer buffer(byte[] bytes) {
      DataInputBuffer buffer = new DataInputBuffer();
      buffer.reset(bytes, bytes.length);
      return buffer;
    }

    @Override
    public Progress getProgress() {
      return new Progress();
    }

    @Override
    public void close() {}
  }
}
