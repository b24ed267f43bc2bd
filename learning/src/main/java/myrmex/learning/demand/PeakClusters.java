package myrmex.learning.demand;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import myrmex.gpu.centroid.CentroidKernel;
import myrmex.gpu.centroid.Nearest;
import myrmex.learning.cluster.InitialCentroids;
import org.apache.commons.math3.stat.StatUtils;

/** Clusters series by when their first metric is high. */
public final class PeakClusters {
  private static final int CLUSTERS = 8;
  private static final int POINTS = 48;
  private static final int SAMPLE = 500;

  private PeakClusters() {}

  /** The cluster of each series. */
  public static int[] of(Loads loads, long seed) {
    List<double[]> shapes =
        loads.values().stream().map(own -> shapeOf(own, loads.times().length)).toList();
    List<double[]> shuffled = new ArrayList<>(shapes);
    Collections.shuffle(shuffled, new Random(seed));
    InitialCentroids initial =
        new InitialCentroids(shuffled.subList(0, Math.min(SAMPLE, shuffled.size())), seed);
    List<double[]> centroids = initial.centroids(Math.min(CLUSTERS, initial.distinct()));
    return CentroidKernel.assignOnCpu(shapes, centroids).stream()
        .mapToInt(Nearest::cluster)
        .toArray();
  }

  /** The share of its load in each part of the time. */
  private static double[] shapeOf(double[] values, int steps) {
    double sum = StatUtils.sum(values, 0, steps);
    double[] shape = new double[Math.min(POINTS, steps)];
    for (int step = 0; step < steps && sum > 0; step++) {
      shape[(int) ((long) step * shape.length / steps)] += values[step] / sum;
    }
    return shape;
  }
}
