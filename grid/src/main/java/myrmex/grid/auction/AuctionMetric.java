package myrmex.grid.auction;

import myrmex.grid.study.Metric;

/** What {@code grid auction} measures. Revenue and messages are per round. */
public enum AuctionMetric implements Metric {
  WELFARE_TO_OPTIMUM,
  REVENUE,
  /** Jain's index of the wins of each buyer's place: (Σx)² / (n Σx²). */
  FAIRNESS,
  MESSAGES,
  /** See {@link Equilibrium#distanceOf}. */
  PRICE_DISTANCE,
  SOLD_SHARE
}
