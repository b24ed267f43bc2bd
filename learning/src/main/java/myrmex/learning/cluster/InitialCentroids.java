package myrmex.learning.cluster;

import static myrmex.gpu.centroid.CentroidKernel.assignOnCpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.gpu.centroid.Nearest;
import smile.clustering.BBDTree;
import smile.clustering.KMeans;
import smile.math.MathEx;

/**
 * The first centroids, from Smile's k-means on a sample of shapes. The same shapes and seed give
 * the same result.
 */
public final class InitialCentroids {
  private static final int STARTS = 20;
  private static final int MOST_CHOSEN = 12;
  private static final int STARTS_TO_CHOOSE = 3;
  private static final int SHAPES_TO_CHOOSE = 1000;
  private static final int MOST_PASSES = 100;
  private static final double TOLERANCE = 1e-6;

  private final double[][] shapes;
  private final long seed;

  /** Smile's thresholds are absolute, so it sees the shapes in this unit. */
  private final double unit;

  /** The sample is in random order, and has at least one shape. */
  public InitialCentroids(List<double[]> sample, long seed) {
    double largest =
        sample.stream().flatMapToDouble(Arrays::stream).map(Math::abs).max().orElseThrow();
    this.unit = largest == 0 ? 1 : Math.scalb(1.0, Math.getExponent(largest));
    this.shapes = sample.stream().map(shape -> times(shape, 1 / unit)).toArray(double[][]::new);
    this.seed = seed;
  }

  private static double[] times(double[] values, double factor) {
    return Arrays.stream(values).map(value -> value * factor).toArray();
  }

  /** How many different shapes there are, which is the most clusters that they can fill. */
  public int distinct() {
    return distinct(shapes);
  }

  /** Shapes that differ only by rounding are one. */
  private static int distinct(double[][] shapes) {
    List<double[]> found = new ArrayList<>();
    for (int i = 0; i < shapes.length && found.size() <= Clusters.MOST; i++) {
      double[] shape = shapes[i];
      if (found.stream().allMatch(other -> MathEx.squaredDistance(shape, other) > 1e-12)) {
        found.add(shape);
      }
    }
    return found.size();
  }

  /** The inertia of a part of the sample for 1, 2 and more clusters. */
  double[] inertias() {
    double[][] part = Arrays.copyOf(shapes, Math.min(shapes.length, SHAPES_TO_CHOOSE));
    return IntStream.rangeClosed(1, Math.min(MOST_CHOSEN, distinct(part)))
        .mapToDouble(k -> inertia(part, best(part, k, STARTS_TO_CHOOSE)) * unit * unit)
        .toArray();
  }

  /**
   * The number of clusters whose inertia lies furthest below the straight line from the first to
   * the last. Copies of a few shapes get a cluster for each.
   */
  int elbow(double[] inertias) {
    int last = inertias.length - 1;
    if (inertias[last] <= 1e-9 * inertias[0] && 2 * inertias.length <= shapes.length) {
      return inertias.length;
    }
    IntToDoubleFunction below =
        i -> inertias[0] + (inertias[last] - inertias[0]) * i / last - inertias[i];
    return 1
        + IntStream.rangeClosed(0, last)
            .boxed()
            .max(Comparator.comparingDouble(below::applyAsDouble))
            .orElseThrow();
  }

  /** So many centroids, at most {@link #distinct()}. That with the most shapes comes first. */
  public List<double[]> centroids(int k) {
    List<double[]> centroids = best(shapes, k, STARTS);
    int[] sizes = new int[k];
    assignOnCpu(List.of(shapes), centroids).forEach(nearest -> sizes[nearest.cluster()]++);
    return IntStream.range(0, k)
        .boxed()
        .sorted(Comparator.comparingInt(cluster -> -sizes[cluster]))
        .map(cluster -> times(centroids.get(cluster), unit))
        .toList();
  }

  private List<double[]> best(double[][] data, int k, int starts) {
    if (k == 1) {
      return List.of(MathEx.colMeans(data));
    }
    MathEx.setSeed(seed);
    BBDTree tree = new BBDTree(data);
    // Not by Smile's own inertia, whose last bits depend on the number of threads.
    return Stream.generate(
            () -> List.of(KMeans.fit(tree, data, k, MOST_PASSES, TOLERANCE).centroids))
        .limit(starts)
        .min(Comparator.comparingDouble(centroids -> inertia(data, centroids)))
        .orElseThrow();
  }

  private static double inertia(double[][] data, List<double[]> centroids) {
    return assignOnCpu(List.of(data), centroids).stream().mapToDouble(Nearest::distance).sum();
  }
}
