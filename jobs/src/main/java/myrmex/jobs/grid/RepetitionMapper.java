package myrmex.jobs.grid;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Study;
import myrmex.jobs.curves.Parcel;
import myrmex.jobs.engine.NumberedTasks;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.stage.Workspace;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** Runs every policy of a study on the events of one seed. */
final class RepetitionMapper extends Mapper<IntWritable, NullWritable, NullWritable, NullWritable> {
  private static final Parcel<Order> ORDER = new Parcel<>(Order.class);
  private static final Parcel<Repetition> RESULT = new Parcel<>(Repetition.class);

  record Order(long firstSeed, String folder) {
    Path study() {
      return new Path(Paths.fromText(folder), "study");
    }

    Path resultOf(int number) {
      return new Path(Paths.fromText(folder), "repetition-" + number);
    }
  }

  record Repetition(long seed, List<Measurement> runs) {}

  /** Runs the job. */
  static List<Repetition> run(
      String command, Study study, long firstSeed, int seeds, Workspace workspace)
      throws IOException, InterruptedException {
    workspace.progress(command + ": simulating");
    Order order = new Order(firstSeed, Paths.textOf(workspace.scratch()));
    try (OutputStream out = workspace.fileSystem().create(order.study())) {
      SerializationUtils.serialize(study, out);
    }
    Job job = workspace.engine().newJob(command);
    NumberedTasks.configureAlone(job, seeds, RepetitionMapper.class);
    ORDER.send(order, job, workspace);
    workspace.engine().run(job);
    List<Repetition> repetitions = new ArrayList<>();
    for (int number = 0; number < seeds; number++) {
      repetitions.add(RESULT.read(order.resultOf(number), workspace.conf()));
    }
    return repetitions;
  }

  @Override
  protected void map(IntWritable number, NullWritable nothing, Context context) throws IOException {
    Configuration conf = context.getConfiguration();
    Order order = ORDER.receive(conf);
    Study study =
        SerializationUtils.deserialize(order.study().getFileSystem(conf).open(order.study()));
    long seed = order.firstSeed() + number.get();
    RESULT.write(
        new Repetition(seed, study.repeat(seed, context::progress)),
        order.resultOf(number.get()),
        context);
  }
}
