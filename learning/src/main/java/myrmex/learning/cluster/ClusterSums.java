package myrmex.learning.cluster;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.Curve;
import myrmex.gpu.centroid.CentroidKernel;
import myrmex.gpu.centroid.Nearest;
import myrmex.learning.Tally;
import smile.math.MathEx;

/** The totals of one k-means round: what each cluster's curves add up to. */
public final class ClusterSums {
  private static final int TOP_LABELS = 5;

  /** Centroids have converged when moving them would lower the inertia by less than this share. */
  private static final double TOLERANCE = 1e-5;

  /** The squared relative error of a centroid that rounding alone can cause. */
  private static final double ROUNDING = 1e-20;

  /** What a figure of the tally is about. */
  public sealed interface Key extends Serializable {}

  private record Vectors(int cluster) implements Key {}

  /** The figures are the curves, their inertia, the flat curves and those with gaps. */
  private record Counts(int cluster) implements Key {}

  private record Label(int cluster, String label, String value) implements Key {}

  private record OnDevice(String device) implements Key {}

  /** A value of a label, and how many curves of a cluster have it. */
  public record LabelCount(String value, long curves) {}

  private final Clusters clusters;
  private final long[] sizes;
  private final double[] inertias;
  private final double[][] vectorSums;
  private final List<Map<String, List<LabelCount>>> topLabels;
  private final Set<String> devices = new TreeSet<>();
  private long flat;
  private long withGaps;

  public ClusterSums(Clusters clusters) {
    this.clusters = clusters;
    sizes = new long[clusters.size()];
    inertias = new double[clusters.size()];
    vectorSums = new double[clusters.size()][];
    topLabels =
        Stream.<Map<String, List<LabelCount>>>generate(TreeMap::new)
            .limit(clusters.size())
            .toList();
  }

  /** Assigns a batch of curves to their nearest centroids, and adds their figures to a tally. */
  public static List<Nearest> tally(
      List<Curve> batch, Embedding embedding, CentroidKernel kernel, Tally<Key> tally) {
    List<double[]> vectors = batch.stream().map(embedding::vectorOf).toList();
    List<Nearest> nearest = kernel.assign(vectors);
    for (int i = 0; i < batch.size(); i++) {
      Curve curve = batch.get(i);
      int cluster = nearest.get(i).cluster();
      tally.add(new Vectors(cluster), vectors.get(i));
      tally.add(
          new Counts(cluster),
          1,
          nearest.get(i).distance(),
          Scaling.isFlat(curve.values()[0]) ? 1 : 0,
          curve.span() > curve.size() ? 1 : 0);
      curve.labels().forEach((label, value) -> tally.add(new Label(cluster, label, value), 1));
    }
    tally.add(new OnDevice(kernel.device()));
    return nearest;
  }

  /** Takes the totals of one key of the tally. */
  public void take(Key key, double[] totals) {
    if (key instanceof Vectors of) {
      vectorSums[of.cluster()] = totals;
    } else if (key instanceof Counts of) {
      sizes[of.cluster()] = (long) totals[0];
      inertias[of.cluster()] = totals[1];
      flat += (long) totals[2];
      withGaps += (long) totals[3];
    } else if (key instanceof Label of) {
      topLabels
          .get(of.cluster())
          .merge(
              of.label(),
              List.of(new LabelCount(of.value(), (long) totals[0])),
              ClusterSums::commonest);
    } else if (key instanceof OnDevice on) {
      devices.add(on.device());
    }
  }

  private static List<LabelCount> commonest(List<LabelCount> some, List<LabelCount> more) {
    return Stream.concat(some.stream(), more.stream())
        .sorted(
            Comparator.comparingLong(LabelCount::curves)
                .reversed()
                .thenComparing(LabelCount::value))
        .limit(TOP_LABELS)
        .toList();
  }

  /** Those that the curves were assigned to. */
  public Clusters clusters() {
    return clusters;
  }

  /** Each centroid moved to the mean of its curves. One without curves stays. */
  Clusters updated() {
    return new Clusters(
        clusters.metric(),
        clusters.embedding(),
        IntStream.range(0, sizes.length)
            .mapToObj(
                c ->
                    sizes[c] == 0
                        ? clusters.centroids().get(c)
                        : Arrays.stream(vectorSums[c]).map(sum -> sum / sizes[c]).toArray())
            .toList());
  }

  /**
   * Whether that update would gain next to nothing. It lowers the inertia by the sum of size *
   * |move|^2.
   */
  public boolean hasConverged() {
    List<double[]> before = clusters.centroids();
    List<double[]> after = updated().centroids();
    double gain =
        IntStream.range(0, sizes.length)
            .mapToDouble(c -> sizes[c] * MathEx.squaredDistance(after.get(c), before.get(c)))
            .sum();
    double norms = before.stream().mapToDouble(centroid -> MathEx.dot(centroid, centroid)).sum();
    return gain <= TOLERANCE * inertia() + ROUNDING * curves() * norms;
  }

  public List<Long> sizes() {
    return Arrays.stream(sizes).boxed().toList();
  }

  public long curves() {
    return Arrays.stream(sizes).sum();
  }

  /** The sum of the squared distances from the vectors to their centroids. */
  public double inertia() {
    return Arrays.stream(inertias).sum();
  }

  public double inertiaOf(int cluster) {
    return inertias[cluster];
  }

  /** For each label, its commonest values in a cluster, in descending order. */
  public Map<String, List<LabelCount>> topLabelsOf(int cluster) {
    return topLabels.get(cluster);
  }

  public long flat() {
    return flat;
  }

  public long withGaps() {
    return withGaps;
  }

  /** Where the curves were assigned. */
  public String device() {
    return String.join("; ", devices);
  }
}
