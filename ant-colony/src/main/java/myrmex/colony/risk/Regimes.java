package myrmex.colony.risk;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.math3.ml.clustering.DoublePoint;
import org.apache.commons.math3.ml.clustering.KMeansPlusPlusClusterer;
import org.apache.commons.math3.ml.distance.EuclideanDistance;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.util.MathArrays;

/**
 * Clusters of steps at which the whole estate looked alike: the night, the busy hours, a batch run.
 * It is k-means on a random projection of all loads at each step.
 *
 * @param capacity the unit of each metric
 */
record Regimes(List<double[]> centres, double[] capacity, long seed) {
  private static final int STEPS_PER_REGIME = 12;
  private static final int FEWEST = 4;
  private static final int MOST = 64;
  private static final int PROJECTED = 96;
  private static final int MOST_STEPS_FITTED = 1500;
  private static final int ITERATIONS = 6;

  /** Each of them has some step of the history. */
  static Regimes of(History history, double[] capacity, long seed) {
    double[][] points = projected(history, capacity, seed);
    // Drawn at random, since every so many steps would miss what happens on the hour.
    List<DoublePoint> sample =
        (points.length <= MOST_STEPS_FITTED
                ? IntStream.range(0, points.length)
                : new SplittableRandom(seed).ints(MOST_STEPS_FITTED, 0, points.length))
            .mapToObj(step -> new DoublePoint(points[step]))
            .distinct()
            .toList();
    int count = Math.min(MOST, Math.max(FEWEST, points.length / STEPS_PER_REGIME));
    Regimes all =
        new Regimes(
            new KMeansPlusPlusClusterer<DoublePoint>(
                    Math.min(count, sample.size()),
                    ITERATIONS,
                    new EuclideanDistance(),
                    new MersenneTwister(seed),
                    KMeansPlusPlusClusterer.EmptyClusterStrategy.FARTHEST_POINT)
                .cluster(sample).stream().map(cluster -> cluster.getCenter().getPoint()).toList(),
            capacity,
            seed);
    return new Regimes(
        Arrays.stream(points).mapToInt(all::nearest).distinct().mapToObj(all.centres::get).toList(),
        capacity,
        seed);
  }

  /** The nearest regime at each step of some loads of the same series. */
  int[] at(History loads) {
    return Arrays.stream(projected(loads, capacity, seed)).mapToInt(this::nearest).toArray();
  }

  private int nearest(double[] point) {
    int best = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int regime = 0; regime < centres.size(); regime++) {
      double distance = MathArrays.distance(point, centres.get(regime));
      if (distance < least) {
        least = distance;
        best = regime;
      }
    }
    return best;
  }

  /** Each metric of each series is added to one coordinate, with a random sign. */
  private static double[][] projected(History loads, double[] capacity, long seed) {
    int steps = loads.steps();
    double[][] sums = new double[PROJECTED][steps];
    SplittableRandom random = new SplittableRandom(seed);
    for (double[] own : loads.values()) {
      for (int metric = 0; metric < capacity.length; metric++) {
        double[] sum = sums[random.nextInt(PROJECTED)];
        double factor =
            capacity[metric] == 0 ? 0 : (random.nextBoolean() ? 1 : -1) / capacity[metric];
        for (int step = 0; step < steps; step++) {
          sum[step] += factor * own[metric * steps + step];
        }
      }
    }
    double[][] points = new double[steps][];
    Arrays.setAll(points, step -> Arrays.stream(sums).mapToDouble(sum -> sum[step]).toArray());
    return points;
  }
}
