package myrmex.jobs.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.Curve;
import myrmex.gpu.centroid.Nearest;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.cluster.Scaling;
import smile.math.MathEx;

/** What one round found out about each cluster, and the keys under which its tasks add that up. */
final class RoundResult {
  private static final int LEADERS = 5;
  private static final String SHAPE = "shape";
  private static final String FIT = "fit";
  private static final String ODD = "odd";
  private static final String LABEL = "label";
  private static final String DEVICE = "device";

  /** A value of a label, and how many curves of a cluster have it. */
  record Leader(String value, long curves) {}

  private final Clusters clusters;
  private final long[] sizes;
  private final double[] inertias;
  private final double[][] sums;
  private final List<Map<String, List<Leader>>> leaders;
  private final List<String> devices = new ArrayList<>();
  private long flat;
  private long withGaps;

  RoundResult(Clusters clusters) {
    this.clusters = clusters;
    sizes = new long[clusters.size()];
    inertias = new double[clusters.size()];
    sums = new double[clusters.size()][];
    leaders =
        Stream.<Map<String, List<Leader>>>generate(TreeMap::new).limit(clusters.size()).toList();
  }

  /** On the map side: the figures of one curve. */
  static void tally(
      Curve curve, double[] shape, Nearest nearest, BiConsumer<String, double[]> add) {
    String cluster = "/" + nearest.cluster();
    add.accept(SHAPE + cluster, shape);
    add.accept(FIT + cluster, new double[] {1, nearest.distance()});
    add.accept(
        ODD + cluster,
        new double[] {
          Scaling.isFlat(curve.values()[0]) ? 1 : 0, curve.span() > curve.size() ? 1 : 0
        });
    curve
        .labels()
        .forEach(
            (label, value) ->
                add.accept(LABEL + cluster + "/" + label + "/" + value, new double[] {1}));
  }

  static String deviceKey(String device) {
    return DEVICE + "/" + device;
  }

  /** In the driver: the sums of one key. */
  void take(String key, double[] figures) {
    String[] parts = key.split("/", 4);
    if (parts[0].equals(DEVICE)) {
      devices.add(key.substring(DEVICE.length() + 1));
      return;
    }
    int cluster = Integer.parseInt(parts[1]);
    switch (parts[0]) {
      case SHAPE -> sums[cluster] = figures;
      case FIT -> {
        sizes[cluster] = (long) figures[0];
        inertias[cluster] = figures[1];
      }
      case ODD -> {
        flat += (long) figures[0];
        withGaps += (long) figures[1];
      }
      default ->
          leaders
              .get(cluster)
              .merge(
                  parts[2],
                  List.of(new Leader(parts[3], (long) figures[0])),
                  (some, more) ->
                      Stream.concat(some.stream(), more.stream())
                          .sorted(Comparator.comparingLong(leader -> -leader.curves()))
                          .limit(LEADERS)
                          .toList());
    }
  }

  /** Those that the curves were assigned to. */
  Clusters clusters() {
    return clusters;
  }

  /** Each centroid moved to the mean of its curves. One without curves stays. */
  Clusters moved() {
    return new Clusters(
        clusters.metric(),
        clusters.shaping(),
        IntStream.range(0, sizes.length)
            .mapToObj(
                c ->
                    sizes[c] == 0
                        ? clusters.centroids().get(c)
                        : Arrays.stream(sums[c]).map(sum -> sum / sizes[c]).toArray())
            .toList());
  }

  /** How much that move would lower the inertia, before any curve changes its cluster. */
  double gain() {
    List<double[]> moved = moved().centroids();
    return IntStream.range(0, sizes.length)
        .mapToDouble(
            c -> sizes[c] * MathEx.squaredDistance(moved.get(c), clusters.centroids().get(c)))
        .sum();
  }

  long[] sizes() {
    return sizes;
  }

  long curves() {
    return Arrays.stream(sizes).sum();
  }

  double inertia() {
    return Arrays.stream(inertias).sum();
  }

  double inertiaOf(int cluster) {
    return inertias[cluster];
  }

  /** For each label, its most common values in a cluster, the commonest first. */
  Map<String, List<Leader>> leadersOf(int cluster) {
    return leaders.get(cluster);
  }

  long flat() {
    return flat;
  }

  long withGaps() {
    return withGaps;
  }

  String device() {
    return String.join("; ", devices);
  }
}
