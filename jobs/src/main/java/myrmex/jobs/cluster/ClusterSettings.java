package myrmex.jobs.cluster;

import java.util.Map;
import java.util.TreeMap;
import myrmex.core.BadInputException;
import myrmex.gpu.Device;
import myrmex.learning.Holdout;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.cluster.Scaling;
import org.jspecify.annotations.Nullable;

/**
 * What the cluster stage is to do.
 *
 * @param metric null for the CPU one
 * @param k null to choose it
 * @param sample how many curves the first centroids come from
 * @param rounds the most passes over all curves
 */
public record ClusterSettings(
    @Nullable String metric,
    @Nullable Integer k,
    Scaling scaling,
    Holdout holdout,
    int sample,
    int rounds,
    long seed,
    Device device) {
  static final int DEFAULT_SAMPLE = 2000;
  static final int DEFAULT_ROUNDS = 20;
  private static final int LARGEST_SAMPLE = 20_000;

  public ClusterSettings {
    if (k != null && (k < 1 || k > Clusters.MOST)) {
      throw new BadInputException(
          "--k is %d; it must be from 1 to %d.".formatted(k, Clusters.MOST));
    }
    int fewest = k == null ? 1 : k;
    if (sample < fewest || sample > LARGEST_SAMPLE) {
      throw new BadInputException(
          "--sample is %d; it must be from %d to %d.".formatted(sample, fewest, LARGEST_SAMPLE));
    }
    if (rounds < 1) {
      throw new BadInputException("--rounds is " + rounds + "; it must be at least 1.");
    }
  }

  /** The defaults, for the sake of a forecast. */
  public static ClusterSettings before(
      @Nullable String metric, @Nullable Integer k, Holdout holdout, long seed, Device device) {
    return new ClusterSettings(
        metric, k, Scaling.STANDARD, holdout, DEFAULT_SAMPLE, DEFAULT_ROUNDS, seed, device);
  }

  public ClusterSettings withMetric(String other) {
    return new ClusterSettings(other, k, scaling, holdout, sample, rounds, seed, device);
  }

  Map<String, Object> describe() {
    return new TreeMap<>(
        Map.of(
            "k",
            k == null ? "auto" : k,
            "scale",
            scaling.toString(),
            "holdout",
            holdout.share(),
            "sample",
            sample,
            "rounds",
            rounds,
            "device",
            device.toString()));
  }
}
