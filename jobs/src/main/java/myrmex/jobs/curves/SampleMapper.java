package myrmex.jobs.curves;

import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import myrmex.core.Curve;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.jspecify.annotations.Nullable;

/** The map side of a {@link SampleJob}, which says what goes into which sample. */
public abstract class SampleMapper extends Mapper<NullWritable, Curve, Text, BytesWritable> {
  private final Map<String, LowestRanks> samples = new TreeMap<>();
  private SampleJob.@Nullable Plan plan;

  static final class OfCandidates extends SampleMapper {
    @Override
    void offerAll(Context context) throws IOException, InterruptedException {
      JobArgument.get(context.getConfiguration(), SampleJob.Candidates.class)
          .select(new CurvePart(context), this::offer);
    }
  }

  protected final void offer(String sample, Curve curve) {
    SampleJob.Plan given = Objects.requireNonNull(plan);
    samples
        .computeIfAbsent(
            sample, name -> new LowestRanks(given.quotaOf(name).shareOf(given.tasks())))
        .offer(curve, given.seed());
  }

  void offerAll(Context context) throws IOException, InterruptedException {
    super.run(context);
  }

  @Override
  public final void run(Context context) throws IOException, InterruptedException {
    plan = JobArgument.get(context.getConfiguration(), SampleJob.Plan.class);
    offerAll(context);
    for (Map.Entry<String, LowestRanks> sample : samples.entrySet()) {
      for (Curve curve : sample.getValue().curves()) {
        context.write(
            new Text(sample.getKey()), new BytesWritable(SerializationUtils.serialize(curve)));
      }
    }
  }
}
