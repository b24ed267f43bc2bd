package myrmex.learning.cluster;

import java.io.Serializable;
import java.util.List;
import myrmex.core.Curve;
import myrmex.core.FormatVersion;
import myrmex.gpu.centroid.CentroidKernel;
import myrmex.learning.ModelFile;

/** Kinds of curve: the centroids of a metric's shapes, numbered from 0. */
public record Clusters(String metric, Shaping shaping, List<double[]> centroids)
    implements Serializable {
  /** How they are stored. */
  public static final ModelFile<Clusters> FILE =
      new ModelFile<>(Clusters.class, FormatVersion.CLUSTERS, "cluster");

  /** The most that there can be. */
  public static final int MOST = 100;

  /** How many there are. */
  public int size() {
    return centroids.size();
  }

  /**
   * The cluster of a curve whose first metric is {@link #metric}. For many curves, use {@link
   * CentroidKernel}.
   */
  public int nearest(Curve curve) {
    return CentroidKernel.assignOnCpu(List.of(shaping.shapeOf(curve)), centroids).get(0).cluster();
  }
}
