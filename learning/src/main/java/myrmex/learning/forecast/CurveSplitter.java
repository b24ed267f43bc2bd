package myrmex.learning.forecast;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import myrmex.core.Curve;
import myrmex.learning.Holdout;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.forecast.features.Inputs;

/**
 * How curves are divided for a forecaster: by time into a known and a test part, and by shape into
 * clusters.
 */
public record CurveSplitter(Inputs inputs, Holdout holdout, Clusters clusters)
    implements Serializable {
  /** A forecast needs this many points before it. */
  public static final int FEWEST_POINTS = 6;

  /**
   * A forecast looks back at most this far, and curves are cut into pieces of this length for
   * training.
   */
  public static final int MOST_POINTS = 2048;

  /** The end of each piece that is for validation. Nothing is fitted to it. */
  public static final Holdout VALIDATION = new Holdout(0.12);

  /**
   * One curve, divided.
   *
   * @param curve the inputs' metrics, at the points that have the one to forecast
   * @param known how many points come before the test part
   * @param cluster decided by those points alone
   */
  public record Split(Curve curve, int known, int cluster) {
    /** Whether there is enough before the test part to forecast it. */
    public boolean isTestable() {
      return known >= FEWEST_POINTS;
    }

    /**
     * The part before the test part, in pieces of about equal length. Each is named with its first
     * time.
     */
    public List<Curve> pieces() {
      long count = (known + MOST_POINTS - 1L) / MOST_POINTS;
      return LongStream.range(0, count)
          .mapToObj(i -> curve.slice((int) (i * known / count), (int) ((i + 1) * known / count)))
          .map(
              piece ->
                  new Curve(
                      curve.name() + "@" + piece.times()[0],
                      curve.kind(),
                      curve.labels(),
                      curve.stepSeconds(),
                      piece.times(),
                      piece.values()))
          .toList();
    }
  }

  /** The metrics that {@link #split} needs, in its order. */
  public List<String> metrics() {
    return Stream.concat(inputs.metrics().stream(), Stream.of(clusters.metric()))
        .distinct()
        .toList();
  }

  public Split split(Curve whole) {
    Curve curve = whole.select(IntStream.range(0, inputs.metrics().size()).toArray());
    int known = holdout.known(curve.size());
    Curve before = known == curve.size() ? whole : whole.until(curve.times()[known] - 1);
    return new Split(
        curve, known, clusters.nearest(before.select(metrics().indexOf(clusters.metric()))));
  }
}
