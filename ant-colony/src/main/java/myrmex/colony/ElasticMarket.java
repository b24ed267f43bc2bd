package myrmex.colony;

import java.util.Arrays;

/**
 * Finds the prices at which demand for every machine type meets its supply.
 *
 * <p>Work spreads over the types in proportion to {@code (price × time)^-elasticity}, and a price
 * moves by {@code Δp/p = (excess demand / supply) / elasticity}, with momentum. Elasticity doubles
 * each time the market has settled. In the limit all work takes a cheapest type, and the prices are
 * the dual solution of the linear programme. Ties, which make plain price steps oscillate, only
 * split the demand here.
 */
final class ElasticMarket {
  private static final double HIGHEST_ELASTICITY = 1 << 22;
  private static final double SETTLED = 1e-6;
  private static final int MOST_STEPS = 400;
  private static final int FEWEST_STEPS = 30;

  /** How many shares of demand one level of elasticity may weigh, which limits its steps. */
  private static final long WORK_PER_LEVEL = 30_000_000;

  /** The logarithm of the largest ratio of two prices. */
  private static final double WIDEST_SPREAD = 300;

  private final Relaxation work;
  private final double[] logPrice;
  private double[] bestPrices;
  private double bestBound = -1;

  ElasticMarket(Relaxation work) {
    this.work = work;
    this.logPrice = speeds(work);
    this.bestPrices = prices();
  }

  /**
   * Prices start in proportion to speed: the mean logarithm of a type's times, against its rivals.
   */
  private static double[] speeds(Relaxation work) {
    double[] sum = new double[work.types()];
    int[] count = new int[work.types()];
    for (int row = 0; row < work.rows(); row += 1 + work.rows() / 512) {
      double shortest = Double.POSITIVE_INFINITY;
      for (int type = 0; type < sum.length; type++) {
        shortest = Math.min(shortest, work.times().of(row, type));
      }
      for (int type = 0; type < sum.length && shortest > 0; type++) {
        double ratio = work.times().of(row, type) / shortest;
        if (Double.isFinite(ratio)) {
          sum[type] -= StrictMath.log(ratio);
          count[type]++;
        }
      }
    }
    Arrays.setAll(sum, type -> count[type] == 0 ? -WIDEST_SPREAD : sum[type] / count[type]);
    return sum;
  }

  /** The price of one machine of each type. The prices of all machines sum to 1. */
  double[] settle() {
    for (double elasticity = 1; elasticity <= HIGHEST_ELASTICITY; elasticity *= 2) {
      settleAt(elasticity);
    }
    survey(HIGHEST_ELASTICITY);
    return bestPrices;
  }

  private void settleAt(double elasticity) {
    Demand demand = survey(elasticity);
    long steps = Math.max(FEWEST_STEPS, Math.min(MOST_STEPS, WORK_PER_LEVEL / (1 + demand.size())));
    double[] velocity = new double[logPrice.length];
    double[] moved = new double[logPrice.length];
    int run = 0;
    for (int step = 0; step < steps; step++) {
      double[] push = excessDemand(demand.at(moved));
      double[] prices = prices();
      double imbalance = 0;
      double alongVelocity = 0;
      for (int type = 0; type < push.length; type++) {
        double weight = prices[type] * work.machines()[type];
        // A cheap type in short supply matters; one that stays idle at no price does not.
        imbalance = Math.max(imbalance, push[type] > 0 ? push[type] : -push[type] * weight);
        alongVelocity += push[type] * velocity[type] * weight;
      }
      if (imbalance < SETTLED) {
        return;
      }
      run = alongVelocity < 0 ? 0 : run + 1;
      if (move(push, velocity, moved, run / (run + 3.0), elasticity) > Demand.REACH) {
        demand = survey(elasticity);
        Arrays.fill(moved, 0);
      }
    }
  }

  /** The logarithm of demand over supply, where all machines supply the same priced mean load. */
  private double[] excessDemand(double[] demand) {
    double[] prices = prices();
    double supply = 0;
    for (int type = 0; type < demand.length; type++) {
      supply += prices[type] * demand[type];
    }
    double[] excess = new double[demand.length];
    for (int type = 0; type < demand.length && supply > 0; type++) {
      double ratio = demand[type] / (supply * work.machines()[type]);
      excess[type] = Math.max(-2, Math.min(2, StrictMath.log(ratio)));
    }
    return excess;
  }

  /** One step with Nesterov's momentum. Returns how far any price is from the last survey. */
  private double move(
      double[] push, double[] velocity, double[] moved, double momentum, double elasticity) {
    double floor = Arrays.stream(logPrice).max().orElseThrow() - WIDEST_SPREAD;
    double farthest = 0;
    for (int type = 0; type < push.length; type++) {
      velocity[type] = momentum * velocity[type] + push[type];
      double step = momentum * velocity[type] + push[type];
      double next = Math.max(floor, logPrice[type] + step / elasticity);
      moved[type] += (next - logPrice[type]) * elasticity;
      logPrice[type] = next;
      farthest = Math.max(farthest, Math.abs(moved[type]));
    }
    return farthest;
  }

  private Demand survey(double elasticity) {
    double[] prices = prices();
    Demand demand = new Demand(work, prices, elasticity);
    if (demand.cheapestCost() > bestBound) {
      bestBound = demand.cheapestCost();
      bestPrices = prices;
    }
    return demand;
  }

  private double[] prices() {
    double highest = Arrays.stream(logPrice).max().orElseThrow();
    double[] prices = new double[logPrice.length];
    double total = 0;
    for (int type = 0; type < prices.length; type++) {
      prices[type] = StrictMath.exp(logPrice[type] - highest);
      total += prices[type] * work.machines()[type];
    }
    for (int type = 0; type < prices.length; type++) {
      prices[type] /= total;
    }
    return prices;
  }
}
