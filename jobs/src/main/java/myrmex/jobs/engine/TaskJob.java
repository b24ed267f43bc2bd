package myrmex.jobs.engine;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import myrmex.core.task.TaskGroup;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/**
 * A group of tasks as a MapReduce job. The function and each result travel as a {@link
 * SerializedFile}.
 */
final class TaskJob {
  private static final String FOLDER = "myrmex.tasks.folder";
  private static final String TASK = "task";
  private static final String REDUCTION = "reduction";
  private static final String REDUCED = "reduced";
  private static final int BASE_CONTAINER_MIB = 1024;

  private final Engine engine;
  private final TaskGroup group;
  private final Job job;
  private final Configuration conf;

  TaskJob(Engine engine, Path scratch, TaskGroup group) throws IOException {
    this.engine = engine;
    this.group = group;
    this.job = engine.newJob(group.name());
    this.conf = job.getConfiguration();
    conf.set(FOLDER, Paths.textOf(new Path(scratch, "tasks-" + UUID.randomUUID())));
    NumberedTasks.configure(job, group.count());
    job.setMapperClass(TaskMapper.class);
    job.setMapOutputKeyClass(IntWritable.class);
    job.setMapOutputValueClass(NullWritable.class);
    job.setOutputFormatClass(NullOutputFormat.class);
    job.setSpeculativeExecution(false);
    if (engine.isEmbedded()) {
      engine.shareCores(conf, Math.max(1, group.count()), group.allAtOnce());
    }
  }

  <O extends Serializable> void map(FileTask<O> task, Consumer<O> sink)
      throws IOException, InterruptedException {
    if (group.count() == 0) {
      return;
    }
    job.setNumReduceTasks(0);
    if (group.trainsNetwork()) {
      TrainingBudget.giveMappers(conf);
    } else if (group.heapBytes() > 0) {
      Engine.setUnlessGiven(
          conf, MRJobConfig.MAP_MEMORY_MB, BASE_CONTAINER_MIB + (group.heapBytes() >> 20));
    }
    write(TASK, task, conf);
    engine.run(job);
    for (int index = 0; index < group.count(); index++) {
      sink.accept(read(resultOf(index), conf));
    }
    deleteFiles();
  }

  <O extends Serializable, R extends Serializable> R mapAndReduce(
      FileTask<O> task, FileTask.Reduction<O, R> reduction)
      throws IOException, InterruptedException {
    job.setReducerClass(TaskReducer.class);
    job.setNumReduceTasks(1);
    conf.setInt(MRJobConfig.IO_SORT_MB, 1); // One number a task: there is nothing to sort.
    conf.setFloat(MRJobConfig.COMPLETED_MAPS_FOR_REDUCE_SLOWSTART, 1);
    if (group.trainsNetwork()) {
      TrainingBudget.giveReducers(conf);
    }
    write(TASK, task, conf);
    write(REDUCTION, reduction, conf);
    engine.run(job);
    R reduced = read(REDUCED, conf);
    deleteFiles();
    return reduced;
  }

  private void deleteFiles() throws IOException {
    folder(conf).getFileSystem(conf).delete(folder(conf), true);
  }

  private static Path folder(Configuration conf) {
    return Paths.fromText(conf.getRaw(FOLDER));
  }

  private static String resultOf(int index) {
    return "result-" + index;
  }

  private static TaskAttempt attempt(Configuration conf) {
    return new TaskAttempt(conf, conf.getInt(MRJobConfig.MAP_CPU_VCORES, 1));
  }

  private static void write(String name, Serializable value, Configuration conf)
      throws IOException {
    SerializedFile.write(value, new Path(folder(conf), name), conf);
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // Each caller knows what was written.
  private static <T> T read(String name, Configuration conf) throws IOException {
    return SerializedFile.read(new Path(folder(conf), name), conf);
  }

  static final class TaskMapper
      extends Mapper<IntWritable, NullWritable, IntWritable, NullWritable> {
    @Override
    protected void map(
        IntWritable index,
        NullWritable nothing,
        Mapper<IntWritable, NullWritable, IntWritable, NullWritable>.Context context)
        throws IOException, InterruptedException {
      Configuration conf = context.getConfiguration();
      FileTask<?> task = read(TASK, conf);
      write(resultOf(index.get()), task.run(index.get(), attempt(conf)), conf);
      context.write(index, nothing);
    }
  }

  static final class TaskReducer
      extends Reducer<IntWritable, NullWritable, NullWritable, NullWritable> {
    @Override
    public void run(Reducer<IntWritable, NullWritable, NullWritable, NullWritable>.Context context)
        throws IOException, InterruptedException {
      Configuration conf = context.getConfiguration();
      List<Object> results = new ArrayList<>();
      while (context.nextKey()) {
        results.add(read(resultOf(context.getCurrentKey().get()), conf));
      }
      FileTask.Reduction<Object, ?> reduction = read(REDUCTION, conf);
      write(REDUCED, reduction.run(results, attempt(conf)), conf);
    }
  }
}
