package myrmex.jobs.curves;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/**
 * A MapReduce job that draws random samples of bounded size from any number of curves, and writes
 * each as a table.
 */
public final class SampleJob {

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

  record Plan(
      Map<String, Quota> quotas, List<String> metrics, long stepSeconds, long seed, int tasks)
      implements Serializable {
    Quota quotaOf(String sample) {
      return Objects.requireNonNull(quotas.get(sample));
    }
  }

  static final class SampleReducer
      extends Reducer<Text, BytesWritable, NullWritable, NullWritable> {
    @Override
    protected void reduce(Text sample, Iterable<BytesWritable> curves, Context context)
        throws IOException, InterruptedException {
      Plan plan = JobArgument.get(context.getConfiguration(), Plan.class);
      LowestRanks lowest = new LowestRanks(plan.quotaOf(sample.toString()));
      for (BytesWritable bytes : curves) {
        lowest.offer(SerializationUtils.deserialize(bytes.getBytes()), plan.seed());
      }
      Dataset work =
          new Dataset(context.getConfiguration(), FileOutputFormat.getWorkOutputPath(context));
      new CurveTable(work, sample.toString(), plan.metrics(), plan.stepSeconds())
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
    job.setReducerClass(SampleReducer.class);
    job.setNumReduceTasks(1);
    Engine.useSmallBuffers(job.getConfiguration());
    LazyOutputFormat.setOutputFormatClass(job, SequenceFileOutputFormat.class);
  }

  public SampleJob(
      Workspace workspace, String name, CurveTable input, String kind, Candidates candidates)
      throws IOException {
    this(workspace, name, input, kind, SampleMapper.OfCandidates.class);
    JobArgument.set(job, Candidates.class, candidates, workspace);
  }

  /**
   * Writes a table into a new folder for each sample that was offered a curve.
   *
   * @param metrics those of the curves that are offered
   */
  public Dataset run(Map<String, Quota> quotas, List<String> metrics, long seed, Path folder)
      throws IOException, InterruptedException {
    JobArgument.set(
        job, Plan.class, new Plan(quotas, metrics, stepSeconds, seed, tasks), workspace);
    FileOutputFormat.setOutputPath(job, folder);
    workspace.engine().run(job);
    return new Dataset(workspace.conf(), folder);
  }
}
