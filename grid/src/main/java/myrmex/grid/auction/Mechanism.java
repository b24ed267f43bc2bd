package myrmex.grid.auction;

import java.util.List;

/** A way to sell the lots of each round. It keeps its asking prices from round to round. */
interface Mechanism {
  /** The prices at which a round opened, its sales, and the messages that they took. */
  record Round(double[] asks, List<Sale> sales, long messages) {}

  Round sell(List<Buyer> buyers);
}
