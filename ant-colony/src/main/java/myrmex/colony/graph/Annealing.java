package myrmex.colony.graph;

import java.util.Arrays;
import java.util.SplittableRandom;

/** A local search on plans of the forward graph. One thread may use it again. */
interface Annealing {
  /**
   * How one run goes.
   *
   * @param heat the first temperature, in units of time
   * @param greed from 0 to 1: how much it counts to shorten what is not yet the longest
   * @param thrift how much a saving of price × time counts
   * @param goal the run ends at this makespan
   */
  record Course(double heat, double greed, double thrift, double goal) {
    /** The last temperature over the first. */
    private static final double COOLING = 0.05;

    double temperature(double progress) {
      return heat * StrictMath.pow(COOLING, progress);
    }
  }

  /** The best plan that it meets, which may be the one that it starts from. */
  Plan improve(Plan from, Course course, SplittableRandom random, Allowance allowance);

  /** The rise in energy that a move may make, in temperatures: a draw of −log(uniform). */
  static double tolerance(SplittableRandom random) {
    return Draws.EXPONENTIAL[random.nextInt(Draws.EXPONENTIAL.length)];
  }

  /** Quantiles, since a logarithm takes as long as a move. */
  final class Draws {
    private static final double[] EXPONENTIAL = new double[4096];

    static {
      Arrays.setAll(EXPONENTIAL, i -> -StrictMath.log((i + 0.5) / EXPONENTIAL.length));
    }

    private Draws() {}
  }
}
