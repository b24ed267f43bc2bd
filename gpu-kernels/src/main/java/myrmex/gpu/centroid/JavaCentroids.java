package myrmex.gpu.centroid;

import java.util.List;
import myrmex.gpu.driver.Backend;

/** The twin of {@code centroids.cu}. It adds up in that kernel's order. */
record JavaCentroids(List<double[]> centroids) implements Backend<List<double[]>, List<Nearest>> {
  private static final int WARP = 32;

  @Override
  public List<Nearest> run(List<double[]> shapes) {
    return shapes.stream().map(this::nearest).toList();
  }

  private Nearest nearest(double[] shape) {
    Nearest best = new Nearest(0, squaredDistance(shape, centroids.get(0)));
    for (int cluster = 1; cluster < centroids.size(); cluster++) {
      double distance = squaredDistance(shape, centroids.get(cluster));
      if (distance < best.distance()) {
        best = new Nearest(cluster, distance);
      }
    }
    return best;
  }

  private static double squaredDistance(double[] a, double[] b) {
    double[] sums = new double[WARP];
    for (int point = 0; point < a.length; point++) {
      double difference = a[point] - b[point];
      sums[point % WARP] += difference * difference;
    }
    for (int distance = WARP / 2; distance > 0; distance /= 2) {
      for (int lane = 0; lane < distance; lane++) {
        sums[lane] += sums[lane + distance];
      }
    }
    return sums[0];
  }

  @Override
  public int width() {
    return 1;
  }

  @Override
  public void close() {}
}
