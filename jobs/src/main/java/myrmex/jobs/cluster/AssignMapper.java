package myrmex.jobs.cluster;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import myrmex.core.Curve;
import myrmex.gpu.Device;
import myrmex.gpu.centroid.CentroidKernel;
import myrmex.gpu.centroid.Nearest;
import myrmex.gpu.driver.GpuUnavailableException;
import myrmex.jobs.curves.Parcel;
import myrmex.jobs.curves.TallyMapper;
import myrmex.jobs.curves.TooShort;
import myrmex.jobs.engine.Engine;
import myrmex.learning.Holdout;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.cluster.Shaping;
import org.apache.hadoop.io.NullWritable;

/**
 * The map side of a round: assigns curves to their nearest centroids, a batch at a time, on a GPU
 * or in Java.
 */
@SuppressWarnings("NullAway.Init") // Hadoop calls setup first.
final class AssignMapper extends TallyMapper {
  static final Parcel<Order> ORDER = new Parcel<>(Order.class);
  private static final int BATCH_POINTS = 1 << 20;

  record Order(Clusters clusters, Holdout holdout, Device device) {}

  private final Rows<Assignment> assignments = rowsOf(Assignment.TABLE);
  private final Rows<TooShort> tooShort = rowsOf(TooShort.TABLE);
  private final List<Curve> batch = new ArrayList<>();
  private long batchPoints;
  private Order order;
  private CentroidKernel kernel;

  @Override
  protected void setup(Context context) throws IOException {
    order = ORDER.receive(context.getConfiguration());
    try {
      kernel =
          CentroidKernel.open(
              order.device(),
              order.clusters().centroids(),
              context.getTaskAttemptID().getTaskID().getId());
    } catch (GpuUnavailableException e) {
      throw Engine.gpuDemanded(e);
    }
  }

  @Override
  protected void map(NullWritable unused, Curve whole, Context context)
      throws IOException, InterruptedException {
    Curve curve = order.holdout().known(whole.select(0));
    if (curve.size() < Shaping.FEWEST_POINTS) {
      tooShort.write(TooShort.of(curve, curve.size()), context);
      return;
    }
    batch.add(curve);
    batchPoints += Math.max(curve.size(), order.clusters().shaping().points());
    if (batchPoints >= BATCH_POINTS) {
      assignBatch(context);
    }
  }

  private void assignBatch(Context context) throws IOException, InterruptedException {
    List<double[]> shapes = batch.stream().map(order.clusters().shaping()::shapeOf).toList();
    List<Nearest> found;
    try {
      found = kernel.assign(shapes);
    } catch (GpuUnavailableException e) {
      throw Engine.gpuDemanded(e);
    }
    for (int i = 0; i < batch.size(); i++) {
      Curve curve = batch.get(i);
      Nearest nearest = found.get(i);
      assignments.write(
          new Assignment(
              curve.name(),
              curve.kind(),
              nearest.cluster(),
              nearest.distance(),
              curve.size(),
              curve.times()[0],
              curve.lastTime()),
          context);
      RoundResult.tally(curve, shapes.get(i), nearest, this::add);
    }
    add(RoundResult.deviceKey(kernel.device()));
    batch.clear();
    batchPoints = 0;
  }

  @Override
  protected void cleanup(Context context) throws IOException, InterruptedException {
    try {
      assignBatch(context);
    } finally {
      kernel.close();
    }
  }
}
