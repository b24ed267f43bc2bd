package myrmex.gpu.centroid;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import myrmex.gpu.driver.LaunchSizer;
import myrmex.gpu.driver.Trial;

/** The fixed input of {@link CentroidKernel#TRIAL}. */
final class CentroidSample {
  private static final int CLUSTERS = 8;
  private static final int SHAPES = 512;

  /** A day in steps of five minutes. */
  private static final int POINTS = 288;

  private CentroidSample() {}

  /** A batch of shapes takes the place of an ant. */
  static Trial.Sample<List<double[]>, List<Nearest>> create() {
    Random random = new Random(1);
    List<double[]> centroids =
        Stream.generate(() -> random.doubles(POINTS).toArray()).limit(CLUSTERS).toList();
    double[] shape = random.doubles(POINTS).toArray();
    return new Trial.Sample<>(
        context -> new CudaCentroids(context, centroids, new LaunchSizer()),
        () -> new JavaCentroids(centroids),
        batches -> Collections.nCopies(batches * SHAPES, shape));
  }
}
