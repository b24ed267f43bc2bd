package myrmex.learning.cluster;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.Serializable;
import java.util.List;
import myrmex.core.Curve;
import myrmex.core.FormatVersion;
import myrmex.gpu.centroid.CentroidKernel;
import myrmex.learning.ModelFile;

/** Kinds of curve: the centroids of a metric's shapes or traits, numbered from 0. */
public record Clusters(
    String metric, @JsonProperty("shaping") Embedding embedding, List<double[]> centroids)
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

  /** What each centroid stands for. Empty for clusters by shape. */
  public List<Profiling.Behaviour> behaviours() {
    return embedding instanceof Profiling profiling
        ? centroids.stream().map(profiling::behaviourOf).toList()
        : List.of();
  }

  /**
   * The cluster of a curve whose first metric is {@link #metric}. For many curves, use {@link
   * CentroidKernel}.
   */
  public int nearest(Curve curve) {
    return CentroidKernel.assignOnCpu(List.of(embedding.vectorOf(curve)), centroids)
        .get(0)
        .cluster();
  }
}
