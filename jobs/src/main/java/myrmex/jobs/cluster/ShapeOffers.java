package myrmex.jobs.cluster;

import java.io.IOException;
import myrmex.core.Curve;
import myrmex.jobs.curves.Parcel;
import myrmex.jobs.curves.SampleMapper;
import myrmex.learning.Holdout;
import myrmex.learning.cluster.Shaping;
import org.apache.hadoop.io.NullWritable;

/** Offers each curve that has a shape to the sample from which the first centroids come. */
final class ShapeOffers extends SampleMapper {
  static final String SAMPLE = "sample";
  static final Parcel<Holdout> HOLDOUT = new Parcel<>(Holdout.class);

  private Holdout holdout = new Holdout(0);

  @Override
  protected void setup(Context context) throws IOException {
    holdout = HOLDOUT.receive(context.getConfiguration());
  }

  @Override
  protected void map(NullWritable unused, Curve whole, Context context) {
    Curve curve = holdout.known(whole.select(0));
    if (curve.size() >= Shaping.FEWEST_POINTS) {
      offer(SAMPLE, Shaping.thinned(curve));
    }
  }
}
