package myrmex.colony.lp;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import myrmex.colony.Relaxation;

/**
 * The time that the work demands of each type, as a function of prices near a given set. Only rows
 * that are split among several types are stored, and those are few at high elasticity. The rest is
 * a fixed sum.
 */
final class Demand {
  /** The approximation holds while |Δ log price| × elasticity is at most this. */
  static final double REACH = 8;

  /** A share below exp(−this) is left out. */
  private static final double NEGLIGIBLE = 24;

  /** Past about this many shares, evenly spaced rows stand for the rest. */
  private static final long MOST_SHARES = 1_000_000;

  private static final int ROWS_TO_ESTIMATE_FROM = 1024;

  private final double[] fixed;
  private final IntArrayList rowEnds = new IntArrayList();
  private final IntArrayList types = new IntArrayList();
  private final DoubleArrayList weights = new DoubleArrayList();
  private final DoubleArrayList times = new DoubleArrayList();
  private final double[] cost;
  private final double cheapestCost;

  Demand(Relaxation work, double[] prices, double elasticity) {
    fixed = new double[work.types()];
    cost = new double[work.types()];
    double widest = StrictMath.exp(NEGLIGIBLE / elasticity);
    long stride = 1 + estimateShares(work, prices, widest) / MOST_SHARES;
    long contested = 0;
    double total = 0;
    for (int row = 0; row < work.rows(); row++) {
      int cheapest = price(work, prices, row);
      total += cost[cheapest];
      double limit = cost[cheapest] * widest;
      if (limit == 0 || choices(limit) == 1) {
        fixed[cheapest] += work.times().of(row, cheapest);
      } else if (contested++ % stride == 0) {
        for (int type = 0; type < cost.length; type++) {
          if (cost[type] <= limit) {
            types.add(type);
            weights.add(power(cost[cheapest] / cost[type], elasticity));
            times.add(work.times().of(row, type) * stride);
          }
        }
        rowEnds.add(types.size());
      }
    }
    cheapestCost = total;
  }

  /** Elasticity is a power of two, and squaring gives the same bits on every platform. */
  private static double power(double base, double exponent) {
    double result = base;
    for (double reached = 1; reached < exponent; reached *= 2) {
      result *= result;
    }
    return result;
  }

  private long estimateShares(Relaxation work, double[] prices, double widest) {
    int stride = 1 + work.rows() / ROWS_TO_ESTIMATE_FROM;
    long shares = 0;
    for (int row = 0; row < work.rows(); row += stride) {
      int choices = choices(cost[price(work, prices, row)] * widest);
      shares += choices > 1 ? choices : 0;
    }
    return shares * stride;
  }

  /** Fills {@link #cost} for a row, and returns its cheapest type. */
  private int price(Relaxation work, double[] prices, int row) {
    int cheapest = 0;
    for (int type = 0; type < cost.length; type++) {
      cost[type] = prices[type] * work.times().of(row, type);
      if (cost[type] < cost[cheapest]) {
        cheapest = type;
      }
    }
    return cheapest;
  }

  private int choices(double limit) {
    int choices = 0;
    for (double typeCost : cost) {
      choices += typeCost <= limit ? 1 : 0;
    }
    return choices;
  }

  /** What all the work costs on its cheapest types, at the given prices. */
  double cheapestCost() {
    return cheapestCost;
  }

  int size() {
    return types.size();
  }

  /** The demand after each price has moved by Δ log price × elasticity = {@code moved}. */
  double[] at(double[] moved) {
    double[] factor = Arrays.stream(moved).map(move -> StrictMath.exp(-move)).toArray();
    double[] demand = fixed.clone();
    int[] type = types.elements();
    double[] weight = weights.elements();
    double[] time = times.elements();
    int start = 0;
    for (int row = 0; row < rowEnds.size(); row++) {
      int end = rowEnds.getInt(row);
      double total = 0;
      for (int i = start; i < end; i++) {
        total += weight[i] * factor[type[i]];
      }
      double share = 1 / total;
      for (int i = start; i < end; i++) {
        demand[type[i]] += time[i] * weight[i] * factor[type[i]] * share;
      }
      start = end;
    }
    return demand;
  }
}
