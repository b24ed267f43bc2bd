package myrmex.jobs.curves;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import myrmex.etl.mapreduce.CurveInput;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.table.Dataset;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Workspace;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/** Draws random samples of bounded size from any number of curves, and writes each as a table. */
public final class SampleJob {
  static final Parcel<Order> ORDER = new Parcel<>(Order.class);

  /**
   * Curves are spread at random over the tasks, so none needs to offer more than this many times
   * its share.
   */
  private static final int MARGIN = 4;

  /** A sample is full once it has so many curves, or so many points. */
  public record Quota(long curves, long points) {
    Quota shareOf(int tasks) {
      return tasks <= MARGIN
          ? this
          : new Quota(1 + curves / tasks * MARGIN + MARGIN, 1 + points / tasks * MARGIN);
    }
  }

  record Order(
      Map<String, Quota> quotas, List<String> metrics, long stepSeconds, long seed, int tasks) {
    Quota quotaOf(String sample) {
      return Objects.requireNonNull(quotas.get(sample));
    }
  }

  static final class Draw extends Reducer<Text, BytesWritable, NullWritable, NullWritable> {
    @Override
    protected void reduce(Text sample, Iterable<BytesWritable> curves, Context context)
        throws IOException, InterruptedException {
      Order order = ORDER.receive(context.getConfiguration());
      LowestRanks lowest = new LowestRanks(order.quotaOf(sample.toString()));
      for (BytesWritable bytes : curves) {
        lowest.offer(SerializationUtils.deserialize(bytes.getBytes()), order.seed());
      }
      Dataset work =
          new Dataset(context.getConfiguration(), FileOutputFormat.getWorkOutputPath(context));
      new CurveTable(work, sample.toString(), order.metrics(), order.stepSeconds())
          .write(lowest.curves());
    }
  }

  private final Workspace workspace;
  private final Job job;
  private final long stepSeconds;
  private final int tasks;

  public SampleJob(
      Workspace workspace,
      String name,
      CurveTable input,
      String kind,
      Class<? extends SampleMapper> mapper)
      throws IOException {
    this.workspace = workspace;
    this.job = workspace.engine().newJob(name);
    this.stepSeconds = input.stepSeconds();
    this.tasks = CurveInput.configure(job, input, kind);
    job.setMapperClass(mapper);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setReducerClass(Draw.class);
    job.setNumReduceTasks(1);
    Engine.useSmallBuffers(job.getConfiguration());
    LazyOutputFormat.setOutputFormatClass(job, SequenceFileOutputFormat.class);
  }

  /** Gives the map side what it needs to know. */
  public <R extends Record> SampleJob with(Parcel<R> parcel, R contents) throws IOException {
    parcel.send(contents, job, workspace);
    return this;
  }

  /**
   * Writes a table into a new folder for each sample that was offered a curve.
   *
   * @param metrics those of the curves that are offered
   */
  public Dataset run(Map<String, Quota> quotas, List<String> metrics, long seed, Path folder)
      throws IOException, InterruptedException {
    ORDER.send(new Order(quotas, metrics, stepSeconds, seed, tasks), job, workspace);
    FileOutputFormat.setOutputPath(job, folder);
    workspace.engine().run(job);
    return new Dataset(workspace.conf(), folder);
  }
}
