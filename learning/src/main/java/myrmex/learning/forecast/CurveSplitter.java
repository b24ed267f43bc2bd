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
import myrmex.learning.forecast.features.Peers;
import org.jspecify.annotations.Nullable;

/**
 * How curves are divided for a forecaster: by time into a known and a test part, and into clusters.
 *
 * @param testFrom the time at which every test part starts; null to go by the holdout
 */
public record CurveSplitter(
    Inputs inputs, Holdout holdout, @Nullable Long testFrom, Clusters clusters)
    implements Serializable {
  /** A forecast needs this many points before it. */
  public static final int FEWEST_POINTS = 6;

  /** The end of each piece that is for validation. Nothing is fitted to it. */
  public static final Holdout VALIDATION = new Holdout(0.12);

  /** Curves are cut into pieces of at most this length for training. */
  private static final int MOST_POINTS = 16_384;

  /**
   * One curve, divided.
   *
   * @param curve the inputs' columns, at the points that have the metric to forecast
   * @param known how many points come before the test part
   * @param cluster decided by those points alone
   */
  public record Split(Curve curve, int known, int cluster) {
    /** Whether there is enough before the test part to train on. */
    public boolean isTrainable() {
      return known >= FEWEST_POINTS;
    }

    /** The same without its test part. */
    public Split withoutTest() {
      return new Split(curve.slice(0, known), known, cluster);
    }

    /** The same with its peers, if there are any. */
    public Split with(@Nullable Peers peers) {
      return peers == null ? this : new Split(peers.addedTo(curve, cluster), known, cluster);
    }

    /** The curve in pieces of about equal length. Each is named with its first time. */
    public List<Curve> pieces() {
      int size = curve.size();
      long count = (size + MOST_POINTS - 1L) / MOST_POINTS;
      return LongStream.range(0, count)
          .mapToObj(i -> curve.slice((int) (i * size / count), (int) ((i + 1) * size / count)))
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

    /** The name of the curve that a piece is from. */
    public static String nameOf(Curve piece) {
      return piece.name().substring(0, piece.name().lastIndexOf('@'));
    }
  }

  /** The metrics that {@link #split} needs, in its order. */
  public List<String> metrics() {
    return Stream.concat(inputs.columns().stream(), Stream.of(clusters.metric()))
        .distinct()
        .toList();
  }

  /** For a curve that the model is trained or scored on. */
  public Split split(Curve whole) {
    Curve curve = columnsOf(whole);
    int known = testFrom == null ? holdout.known(curve.size()) : curve.pointsBefore(testFrom);
    return split(whole, curve, known);
  }

  /** For any curve. Its test part is the holdout, or less if the model was trained on more. */
  public Split splitNew(Curve whole) {
    Curve curve = columnsOf(whole);
    int known = holdout.known(curve.size());
    int seen = testFrom == null ? 0 : curve.pointsBefore(testFrom);
    return split(whole, curve, seen < curve.size() ? Math.max(known, seen) : known);
  }

  private Curve columnsOf(Curve whole) {
    return whole.select(IntStream.range(0, inputs.columns().size()).toArray());
  }

  private Split split(Curve whole, Curve curve, int known) {
    Curve compared = whole.select(metrics().indexOf(clusters.metric()));
    Curve before = known == curve.size() ? compared : compared.until(curve.times()[known] - 1);
    return new Split(curve, known, clusters.nearest(before));
  }
}
