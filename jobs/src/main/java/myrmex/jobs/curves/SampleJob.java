package myrmex.jobs.curves;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import myrmex.core.Curve;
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
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/**
 * A MapReduce job that draws random samples of bounded size from any number of curves.
 *
 * @param quotas by the name of their sample
 * @param metrics those of the curves that are offered
 */
public record SampleJob(
    String name, Candidates candidates, Map<String, Quota> quotas, List<String> metrics, long seed)
    implements Serializable {
  /** The name of the sample, in a job that draws only one. */
  public static final String ONLY = "sample";

  /**
   * Curves are spread at random over the tasks, so none needs to offer more than this many times
   * its share.
   */
  private static final int MARGIN = 4;

  /**
   * The map side: gives {@code offer} the name of a sample and a candidate for it, as often as it
   * likes.
   */
  public interface Candidates extends Serializable {
    void select(CurvePart curves, BiConsumer<String, Curve> offer)
        throws IOException, InterruptedException;
  }

  /** A sample is full once it has so many curves, or so many points. */
  public record Quota(long curves, long points) implements Serializable {
    Quota shareOf(int tasks) {
      return tasks <= MARGIN
          ? this
          : new Quota(1 + curves / tasks * MARGIN + MARGIN, 1 + points / tasks * MARGIN);
    }
  }

  private record Plan(SampleJob job, long stepSeconds, int tasks) implements Serializable {
    Quota quotaOf(String sample) {
      return Objects.requireNonNull(job.quotas.get(sample));
    }
  }

  /**
   * Writes a table into a new folder for each sample that was offered a curve.
   *
   * @param kind only curves of this kind; empty for all
   */
  public Dataset run(CurveTable input, String kind, Path folder, Workspace workspace)
      throws IOException, InterruptedException {
    Job job = workspace.engine().newJob(name);
    int tasks = CurveInput.configure(job, input, kind);
    job.setMapperClass(SampleMapper.class);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setReducerClass(SampleReducer.class);
    job.setNumReduceTasks(1);
    Engine.useSmallBuffers(job.getConfiguration());
    LazyOutputFormat.setOutputFormatClass(job, SequenceFileOutputFormat.class);
    FileOutputFormat.setOutputPath(job, folder);
    JobArgument.set(job, new Plan(this, input.stepSeconds(), tasks), workspace);
    workspace.engine().run(job);
    return new Dataset(workspace.conf(), folder);
  }

  /** Runs the job, and returns the curves of the sample {@link #ONLY}. */
  public List<Curve> draw(CurveTable input, String kind, Workspace workspace)
      throws IOException, InterruptedException {
    Dataset drawn = run(input, kind, new Path(workspace.scratch(), ONLY), workspace);
    Optional<CurveTable> sample = CurveTable.in(drawn, ONLY);
    List<Curve> curves = sample.isEmpty() ? List.of() : sample.get().load();
    workspace.fileSystem().delete(drawn.root(), true);
    return curves;
  }

  static final class SampleMapper extends Mapper<NullWritable, Curve, Text, BytesWritable> {
    @Override
    public void run(Mapper<NullWritable, Curve, Text, BytesWritable>.Context context)
        throws IOException, InterruptedException {
      Plan plan = JobArgument.get(context.getConfiguration(), Plan.class);
      Map<String, LowestRanks> samples = new TreeMap<>();
      BiConsumer<String, Curve> offer =
          (sample, curve) ->
              samples
                  .computeIfAbsent(
                      sample, key -> new LowestRanks(plan.quotaOf(key).shareOf(plan.tasks)))
                  .offer(curve, plan.job.seed);
      plan.job.candidates.select(new CurvePart(context), offer);
      for (Map.Entry<String, LowestRanks> sample : samples.entrySet()) {
        for (Curve curve : sample.getValue().curves()) {
          context.write(
              new Text(sample.getKey()), new BytesWritable(SerializationUtils.serialize(curve)));
        }
      }
    }
  }

  static final class SampleReducer
      extends Reducer<Text, BytesWritable, NullWritable, NullWritable> {
    @Override
    protected void reduce(
        Text sample,
        Iterable<BytesWritable> curves,
        Reducer<Text, BytesWritable, NullWritable, NullWritable>.Context context)
        throws IOException, InterruptedException {
      Plan plan = JobArgument.get(context.getConfiguration(), Plan.class);
      LowestRanks lowest = new LowestRanks(plan.quotaOf(sample.toString()));
      for (BytesWritable bytes : curves) {
        lowest.offer(SerializationUtils.deserialize(bytes.getBytes()), plan.job.seed);
      }
      Dataset work =
          new Dataset(context.getConfiguration(), FileOutputFormat.getWorkOutputPath(context));
      new CurveTable(work, sample.toString(), plan.job.metrics, plan.stepSeconds)
          .write(lowest.curves());
    }
  }
}
