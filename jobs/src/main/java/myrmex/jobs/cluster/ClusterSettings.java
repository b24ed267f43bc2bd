package myrmex.jobs.cluster;

import myrmex.core.BadInputException;
import myrmex.gpu.Device;
import myrmex.jobs.curves.Curves;
import myrmex.learning.Holdout;
import myrmex.learning.cluster.Basis;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.cluster.Scaling;
import myrmex.report.cluster.ClusterResult;
import org.jspecify.annotations.Nullable;

/**
 * What the cluster stage is to do.
 *
 * @param metric null for the default
 * @param k null to choose it
 * @param scaling of shapes
 * @param sample how many curves the first centroids come from
 * @param rounds the most passes over all curves
 */
public record ClusterSettings(
    @Nullable String metric,
    @Nullable Integer k,
    Basis basis,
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

  /** The defaults, for clusters that a forecast builds on. */
  public static ClusterSettings forForecast(
      @Nullable String metric, @Nullable Integer k, Holdout holdout, long seed, Device device) {
    return new ClusterSettings(
        metric,
        k,
        Basis.SHAPE,
        Scaling.STANDARD,
        holdout,
        DEFAULT_SAMPLE,
        DEFAULT_ROUNDS,
        seed,
        device);
  }

  /** The same for this metric, without this end of each curve. */
  public ClusterSettings of(String other, Holdout kept) {
    return new ClusterSettings(other, k, basis, scaling, kept, sample, rounds, seed, device);
  }

  public ClusterSettings withBasis(Basis other) {
    return new ClusterSettings(metric, k, other, scaling, holdout, sample, rounds, seed, device);
  }

  ClusterResult.Settings describe(Curves curves) {
    return new ClusterResult.Settings(
        device,
        holdout.share(),
        k == null ? "auto" : k,
        rounds,
        sample,
        basis == Basis.SHAPE ? scaling : null,
        curves.since(),
        curves.until());
  }
}
