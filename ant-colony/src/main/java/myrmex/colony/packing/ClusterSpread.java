package myrmex.colony.packing;

import java.util.Arrays;
import myrmex.colony.estate.Estate;
import myrmex.gpu.packing.Weights;
import org.apache.commons.math3.util.MathArrays;

/**
 * A start for an attempt, in which each host gets series from clusters that peak at different
 * times. It ignores capacity.
 */
final class ClusterSpread {
  private ClusterSpread() {}

  static int[] assign(PackProblem problem, int[] hosts, int[] pinnedTo) {
    double[] sizeOfType = FirstFit.sizes(problem.weights());
    return assign(
        problem.weights(),
        problem.clusterOf(),
        Arrays.stream(hosts)
            .mapToDouble(
                host -> Math.max(Double.MIN_NORMAL, sizeOfType[problem.estate().typeOf(host)]))
            .toArray(),
        pinnedTo);
  }

  /**
   * Each series, from the largest, goes to its pin, or else to the host whose clusters overlap
   * least with its own for that host's size.
   */
  static int[] assign(Weights weights, int[] clusterOf, double[] sizes, int[] pinnedTo) {
    int hosts = sizes.length;
    int clusters = 1 + Arrays.stream(clusterOf).max().orElseThrow();
    double[] volume = new double[clusterOf.length];
    double[] total = new double[clusters];
    double[][] shape = new double[clusters][weights.dimensions()];
    for (int one = 0; one < clusterOf.length; one++) {
      int[] own = weights.ofSeries().get(one);
      for (int d = 0; d < own.length; d++) {
        shape[clusterOf[one]][d] += own[d];
        volume[one] += own[d];
      }
      total[clusterOf[one]] += volume[one];
    }
    double[][] overlap = new double[clusters][clusters];
    for (int cluster = 0; cluster < clusters; cluster++) {
      for (int other = 0; other < clusters; other++) {
        overlap[cluster][other] =
            MathArrays.linearCombination(shape[cluster], shape[other])
                / Math.max(1, total[cluster] * total[other]);
      }
    }
    double[][] crowding = new double[clusters][hosts];
    int[] hostOf = new int[clusterOf.length];
    for (int one : QuantisedDemands.descendingOrder(volume)) {
      double[] ownCrowding = crowding[clusterOf[one]];
      int best = one % hosts;
      for (int host = 0; host < hosts; host++) {
        if (ownCrowding[host] < ownCrowding[best]) {
          best = host;
        }
      }
      best = pinnedTo[one] == Estate.NONE ? best : pinnedTo[one];
      hostOf[one] = best;
      for (int cluster = 0; cluster < clusters; cluster++) {
        crowding[cluster][best] += volume[one] * overlap[cluster][clusterOf[one]] / sizes[best];
      }
    }
    return hostOf;
  }
}
