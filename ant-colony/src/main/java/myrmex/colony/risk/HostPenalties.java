package myrmex.colony.risk;

import java.util.Arrays;

/**
 * The summed scenarios on a fixed list of hosts, and the penalty that the annealing lowers: a
 * host's chance of overload, plus a multiple of its mean excess. Without the second, it would pay
 * to give up one host altogether.
 */
final class HostPenalties {
  /** In place of a bundle. */
  static final int NOBODY = -1;

  /** The penalty of an excess as large as the largest host. */
  private static final double EXCESS = 10;

  private final double[][] means;
  private final double[][] variances;
  private final double[] nothing;
  private final double[] weights;
  private final double[] excessPrices;
  private final double[][] room;
  private final double[][] variance;
  private final double[] terms;

  HostPenalties(RiskProblem problem, int[] hosts) {
    int size = problem.loads.size();
    double[] largest = problem.estate.largest();
    int places = size * largest.length;
    means = problem.loads.means().toArray(double[][]::new);
    variances = problem.loads.variances().toArray(double[][]::new);
    nothing = new double[places];
    terms = new double[places];
    weights = new double[places];
    Arrays.setAll(weights, place -> problem.loads.weights()[place % size]);
    excessPrices = new double[places];
    Arrays.setAll(
        excessPrices, place -> largest[place / size] == 0 ? 0 : EXCESS / largest[place / size]);
    room = new double[hosts.length][places];
    variance = new double[hosts.length][places];
    for (int slot = 0; slot < hosts.length; slot++) {
      double[] capacity = problem.estate.capacityOf(hosts[slot]);
      // The second term is for a capacity of 0, where rounding would otherwise look like overload.
      Arrays.setAll(
          room[slot],
          place -> Scenarios.withRounding(capacity[place / size]) + 1e-12 * largest[place / size]);
    }
  }

  void add(int slot, int one, int sign) {
    Rows.add(room[slot], means[one], -sign);
    Rows.add(variance[slot], variances[one], sign);
  }

  /** The penalty of a host once one bundle has come and another has left. */
  double penalty(int slot, int coming, int leaving) {
    double[] meanIn = coming == NOBODY ? nothing : means[coming];
    double[] meanOut = leaving == NOBODY ? nothing : means[leaving];
    double[] varianceIn = coming == NOBODY ? nothing : variances[coming];
    double[] varianceOut = leaving == NOBODY ? nothing : variances[leaving];
    double[] ownRoom = room[slot];
    double[] ownVariance = variance[slot];
    // Two short loops without branches or sums, which the JIT compiler vectorises.
    for (int place = 0; place < terms.length; place++) {
      terms[place] = ownRoom[place] - meanIn[place] + meanOut[place];
    }
    for (int place = 0; place < terms.length; place++) {
      double left = terms[place];
      double free = (Math.abs(left) + left) * 0.5;
      double spread = Math.abs(ownVariance[place] + varianceIn[place] - varianceOut[place]);
      terms[place] = Scenarios.tail(free, spread + 1e-100) + excessPrices[place] * (free - left);
    }
    double sum = 0;
    for (int place = 0; place < terms.length; place++) {
      sum += weights[place] * terms[place];
    }
    return sum;
  }
}
