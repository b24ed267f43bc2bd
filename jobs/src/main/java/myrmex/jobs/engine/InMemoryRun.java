package myrmex.jobs.engine;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import myrmex.core.task.TaskGroup;
import myrmex.core.task.ThreadRunner;
import org.apache.commons.lang3.function.FailableIntConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.counters.GenericCounter;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.hadoop.mapreduce.task.ReduceContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.slf4j.LoggerFactory;

/**
 * Runs a job's own mappers, reducers and committer on threads, with the shuffle in memory. For a
 * small job, Hadoop's local runner spends more time on submission, spills and merges than on these.
 *
 * @param <K> every kind of key, which Hadoop does not check either
 * @param <V> every kind of value
 */
final class InMemoryRun<K, V> {
  private static final StatusReporter NO_REPORTS = new TaskAttemptContextImpl.DummyReporter();

  private record Split(InputSplit split, long bytes) {}

  private final Job job;
  private final JobProgress progress;

  InMemoryRun(Job job, JobProgress progress) {
    this.job = job;
    this.progress = progress;
  }

  /** Returns false, and leaves no output, if the shuffle needs more than this many bytes. */
  boolean tryWithin(long limitBytes)
      throws IOException, InterruptedException, ClassNotFoundException {
    List<Split> splits = new ArrayList<>();
    InputFormat<K, V> input = create(job.getInputFormatClass(), job.getConfiguration());
    for (InputSplit split : input.getSplits(job)) {
      splits.add(new Split(split, split.getLength()));
    }
    // The longest first, so that the threads end together.
    splits.sort(Comparator.comparingLong(Split::bytes).reversed());
    int reducers = job.getNumReduceTasks();
    // Input is compressed, so map output is hardly ever smaller than twice its size.
    if (reducers > 0 && 2 * splits.stream().mapToLong(Split::bytes).sum() > limitBytes) {
      return false;
    }
    TaskAttemptContext setup = attempt(TaskType.JOB_SETUP, 0);
    outputOf(setup).checkOutputSpecs(job);
    OutputCommitter committer = outputOf(setup).getOutputCommitter(setup);
    MemoryShuffle shuffle = new MemoryShuffle(splits.size(), reducers, limitBytes);
    try {
      runAll(
          "map",
          splits.size(),
          LocalJobRunner.LOCAL_MAX_MAPS,
          index -> map(index, splits.get(index).split(), shuffle));
      runAll("reduce", reducers, LocalJobRunner.LOCAL_MAX_REDUCES, index -> reduce(index, shuffle));
    } catch (MemoryShuffle.FullException e) {
      return false;
    }
    committer.setupJob(setup); // Only now, since Hadoop refuses an output folder that exists.
    committer.commitJob(setup);
    return true;
  }

  /** Of several failures, that of the lowest number is thrown, whatever the threads' timing. */
  private void runAll(
      String phase, int count, String threadsSetting, FailableIntConsumer<Exception> task)
      throws IOException, InterruptedException {
    ConcurrentNavigableMap<Integer, Throwable> failures = new ConcurrentSkipListMap<>();
    new ThreadRunner(
            Math.max(1, job.getConfiguration().getInt(threadsSetting, 1)),
            () -> progress.reportIfDue(phase + " tasks running"))
        .run(
            TaskGroup.of(phase, count),
            (index, cores) -> {
              try {
                if (failures.headMap(index).isEmpty()) {
                  task.accept(index);
                }
              } catch (Exception | Error e) {
                failures.put(index, e);
              }
              return index;
            },
            ended -> progress.reportIfDue(phase + " " + JobProgress.percent((ended + 1f) / count)));
    if (!failures.isEmpty()) {
      Throwable first = failures.firstEntry().getValue();
      if (first instanceof MemoryShuffle.FullException full) {
        throw full;
      }
      LoggerFactory.getLogger(InMemoryRun.class).warn("A {} task failed", phase, first);
      TaskFailure.rethrowLocal(first, job.getJobName());
    }
  }

  private void map(int index, InputSplit split, MemoryShuffle shuffle)
      throws IOException, InterruptedException, ClassNotFoundException {
    TaskAttemptContext task = attempt(TaskType.MAP, index);
    Configuration conf = task.getConfiguration();
    OutputCommitter committer = outputOf(task).getOutputCommitter(task);
    RecordWriter<K, V> writer =
        job.getNumReduceTasks() == 0
            ? outputOf(task).getRecordWriter(task)
            : shuffle.<K, V>writerOf(index, create(job.getPartitionerClass(), conf));
    InputFormat<K, V> input = create(job.getInputFormatClass(), conf);
    Mapper<K, V, K, V> mapper = create(job.getMapperClass(), conf);
    try (RecordReader<K, V> reader = input.createRecordReader(split, task)) {
      var context =
          new WrappedMapper<K, V, K, V>()
              .getMapContext(
                  new MapContextImpl<>(
                      conf, task.getTaskAttemptID(), reader, writer, committer, NO_REPORTS, split));
      reader.initialize(split, context);
      mapper.run(context);
    }
    commit(task, writer, committer);
  }

  @SuppressWarnings("unchecked")
  private void reduce(int index, MemoryShuffle shuffle)
      throws IOException, InterruptedException, ClassNotFoundException {
    TaskAttemptContext task = attempt(TaskType.REDUCE, index);
    OutputCommitter committer = outputOf(task).getOutputCommitter(task);
    RecordWriter<K, V> writer = outputOf(task).getRecordWriter(task);
    Reducer<K, V, K, V> reducer = create(job.getReducerClass(), task.getConfiguration());
    reducer.run(
        new WrappedReducer<K, V, K, V>()
            .getReducerContext(
                new ReduceContextImpl<>(
                    task.getConfiguration(),
                    task.getTaskAttemptID(),
                    shuffle.sorted(index, task.getSortComparator()),
                    /* inputKeyCounter= */ null,
                    new GenericCounter(),
                    writer,
                    committer,
                    NO_REPORTS,
                    (RawComparator<K>) task.getGroupingComparator(),
                    (Class<K>) task.getMapOutputKeyClass(),
                    (Class<V>) task.getMapOutputValueClass())));
    commit(task, writer, committer);
  }

  private static void commit(
      TaskAttemptContext task, RecordWriter<?, ?> writer, OutputCommitter committer)
      throws IOException, InterruptedException {
    writer.close(task);
    if (committer.needsTaskCommit(task)) {
      committer.commitTask(task);
    }
  }

  /** With its own copy of the configuration, as under Hadoop. */
  private TaskAttemptContext attempt(TaskType type, int index) {
    return new TaskAttemptContextImpl(
        new JobConf(job.getConfiguration()), new TaskAttemptID("memory", 0, type, index, 0));
  }

  private OutputFormat<K, V> outputOf(TaskAttemptContext task) throws ClassNotFoundException {
    return create(job.getOutputFormatClass(), task.getConfiguration());
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T> T create(Class<?> type, Configuration conf) {
    return (T) ReflectionUtils.newInstance(type, conf);
  }
}
