package myrmex.colony.lp;

import java.util.Arrays;
import myrmex.colony.Relaxation;

/**
 * Solves the dual of the linear programme by tâtonnement: it adjusts prices until the demand for
 * every machine type meets its supply.
 *
 * <p>Work spreads over the types in proportion to {@code (price × time)^-elasticity}, and a price
 * moves by {@code Δp/p = (excess demand / supply) / elasticity}, with momentum. Elasticity doubles
 * each time the prices have converged. In the limit all work takes a cheapest type, and the prices
 * are the dual solution of the linear programme. Ties, which make plain price steps oscillate, only
 * split the demand here.
 */
final class DualSolver {
  private static final double HIGHEST_ELASTICITY = 1 << 22;
  private static final double TOLERANCE = 1e-6;
  private static final int MOST_STEPS = 400;
  private static final int FEWEST_STEPS = 30;

  /** How many shares of demand one level of elasticity may evaluate, which limits its steps. */
  private static final long WORK_PER_LEVEL = 30_000_000;

  /** The logarithm of the largest ratio of two prices. */
  private static final double WIDEST_SPREAD = 300;

  /** Prices rise without end for a deadline that cannot be met; this keeps costs finite. */
  private static final double HIGHEST_LOG_PRICE = 400;

  private final Relaxation work;
  private final double[] logPrice;
  private final double[] lowestLogPrice;
  private final double[] listPrices;
  private final double deadline;
  private double[] bestPrices;
  private double bestBound = Double.NEGATIVE_INFINITY;

  /** For a makespan, supply is the same on every machine, and prices are shares that sum to 1. */
  DualSolver(Relaxation work) {
    this(work, speeds(work), new double[0], 0);
  }

  /**
   * For a cost, each machine supplies the time until the deadline, and no price falls below the
   * list price. The excess over it is what the deadline makes that machine's time worth.
   */
  DualSolver(Relaxation work, double[] listPrices, double deadline) {
    this(work, logarithms(listPrices), listPrices, deadline);
  }

  private DualSolver(Relaxation work, double[] logPrice, double[] listPrices, double deadline) {
    this.work = work;
    this.logPrice = logPrice;
    this.lowestLogPrice = logPrice.clone();
    this.listPrices = listPrices;
    this.deadline = deadline;
    this.bestPrices = prices();
  }

  /** A free machine starts from a price too small to matter. */
  private static double[] logarithms(double[] prices) {
    double least = Arrays.stream(prices).filter(price -> price > 0).min().orElse(1) * 1e-30;
    return Arrays.stream(prices).map(price -> StrictMath.log(Math.max(price, least))).toArray();
  }

  private boolean hasDeadline() {
    return listPrices.length > 0;
  }

  /**
   * Prices start in proportion to speed: log price = −mean of log(time on the type / shortest
   * time).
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

  /** The price of one machine of each type. */
  double[] solve() {
    for (double elasticity = 1; elasticity <= HIGHEST_ELASTICITY; elasticity *= 2) {
      double[] before = logPrice.clone();
      convergeAt(elasticity);
      // At low elasticity the work may miss the deadline at any price. Prices then diverge, and the
      // level is undone.
      if (hasDeadline() && !(bound(demandAt(elasticity), prices()) >= bestBound / 2)) {
        System.arraycopy(before, 0, logPrice, 0, before.length);
      }
    }
    demandAt(HIGHEST_ELASTICITY);
    return bestPrices;
  }

  private void convergeAt(double elasticity) {
    Demand demand = demandAt(elasticity);
    long steps = Math.max(FEWEST_STEPS, Math.min(MOST_STEPS, WORK_PER_LEVEL / (1 + demand.size())));
    double[] velocity = new double[logPrice.length];
    double[] moved = new double[logPrice.length];
    int run = 0;
    for (int step = 0; step < steps; step++) {
      double[] excess = excessDemand(demand.at(moved));
      double[] prices = prices();
      double total = worth(prices);
      double imbalance = 0;
      double alongVelocity = 0;
      for (int type = 0; type < excess.length; type++) {
        double weight = prices[type] * work.machines()[type] / total;
        // Excess demand always counts. Excess supply counts by its value, since a free type may
        // stay idle.
        imbalance = Math.max(imbalance, excess[type] > 0 ? excess[type] : -excess[type] * weight);
        alongVelocity += excess[type] * velocity[type] * weight;
      }
      if (imbalance < TOLERANCE) {
        return;
      }
      run = alongVelocity < 0 ? 0 : run + 1;
      if (move(excess, velocity, moved, run / (run + 3.0), elasticity) > Demand.REACH) {
        demand = demandAt(elasticity);
        Arrays.fill(moved, 0);
      }
    }
  }

  /** The logarithm of demand over supply, which for a makespan is the priced mean load. */
  private double[] excessDemand(double[] demand) {
    double[] prices = prices();
    double supply = 0;
    for (int type = 0; type < demand.length; type++) {
      supply += prices[type] * demand[type];
    }
    supply = hasDeadline() ? deadline : supply;
    double[] excess = new double[demand.length];
    for (int type = 0; type < demand.length && supply > 0; type++) {
      double ratio = demand[type] / (supply * work.machines()[type]);
      excess[type] = Math.max(-2, Math.min(2, StrictMath.log(ratio)));
      if (hasDeadline() && logPrice[type] == lowestLogPrice[type]) {
        excess[type] = Math.max(0, excess[type]);
      }
    }
    return excess;
  }

  /**
   * One step with Nesterov's momentum. Returns how far any price has moved since the demand was
   * last built.
   */
  private double move(
      double[] excess, double[] velocity, double[] moved, double momentum, double elasticity) {
    double floor = Arrays.stream(logPrice).max().orElseThrow() - WIDEST_SPREAD;
    double farthest = 0;
    for (int type = 0; type < excess.length; type++) {
      velocity[type] = momentum * velocity[type] + excess[type];
      double step = momentum * velocity[type] + excess[type];
      double lowest = hasDeadline() ? lowestLogPrice[type] : floor;
      double next =
          Math.max(lowest, Math.min(HIGHEST_LOG_PRICE, logPrice[type] + step / elasticity));
      velocity[type] = next == lowest ? 0 : velocity[type];
      moved[type] += (next - logPrice[type]) * elasticity;
      logPrice[type] = next;
      farthest = Math.max(farthest, Math.abs(moved[type]));
    }
    return farthest;
  }

  private Demand demandAt(double elasticity) {
    double[] prices = prices();
    Demand demand = new Demand(work, prices, elasticity);
    double bound = bound(demand, prices);
    if (bound > bestBound) {
      bestBound = bound;
      bestPrices = prices;
    }
    return demand;
  }

  private double bound(Demand demand, double[] prices) {
    return demand.cheapestCost()
        - (hasDeadline() ? deadline * (worth(prices) - worth(listPrices)) : 0);
  }

  private double[] prices() {
    double[] prices = new double[logPrice.length];
    if (hasDeadline()) {
      Arrays.setAll(prices, type -> Math.max(listPrices[type], StrictMath.exp(logPrice[type])));
      return prices;
    }
    double highest = Arrays.stream(logPrice).max().orElseThrow();
    Arrays.setAll(prices, type -> StrictMath.exp(logPrice[type] - highest));
    double total = worth(prices);
    Arrays.setAll(prices, type -> prices[type] / total);
    return prices;
  }

  /** What a unit of time on all machines together costs. */
  private double worth(double[] prices) {
    double total = 0;
    for (int type = 0; type < prices.length; type++) {
      total += prices[type] * work.machines()[type];
    }
    return total;
  }
}
