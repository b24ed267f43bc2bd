package myrmex.colony.order;

import it.unimi.dsi.fastutil.ints.IntArrays;

/** The best order so far, in which each job takes the first gap that those before it leave. */
final class Plan {
  final Claim[] claims;

  /** The indices of the claims, by their starts. */
  final int[] order;

  /** By the indices of the claims. */
  final double[] startS;

  private final FreeCores given;
  private final FreeCores left = new FreeCores();
  private final double[] trialStartS;
  private final double[] drainCost;
  private double cost = Double.POSITIVE_INFINITY;

  Plan(FreeCores given, Claim[] claims) {
    this.given = given;
    this.claims = claims;
    this.order = new int[claims.length];
    this.startS = new double[claims.length];
    this.trialStartS = new double[claims.length];
    this.drainCost = new double[claims.length];
    for (int job = 0; job < claims.length; job++) {
      if (given.fitsNow(claims[job].cores(), claims[job].seconds())) {
        drainCost[job] = claims[job].drainCost(given.inTheEnd());
      }
    }
  }

  double cost() {
    return cost;
  }

  /** Keeps an order if it is better, and returns its cost. */
  double offer(int[] trial) {
    left.set(given);
    double sum = 0;
    for (int job : trial) {
      Claim claim = claims[job];
      trialStartS[job] = left.reserve(claim.cores(), claim.seconds());
      sum += claim.cost(trialStartS[job]) + (trialStartS[job] > 0 ? drainCost[job] : 0);
    }
    if (sum < cost * (1 - 1e-12)) {
      cost = sum;
      System.arraycopy(trialStartS, 0, startS, 0, startS.length);
      System.arraycopy(trial, 0, order, 0, order.length);
      IntArrays.stableSort(order, (a, b) -> Double.compare(startS[a], startS[b]));
    }
    return sum;
  }
}
