package myrmex.grid.auction;

import java.util.List;

/** The middle layer under one policy. It holds the asking prices, and sells each round's lots. */
interface Markets {
  /** The prices at which a round opened, its sales, and the messages that they took. */
  record Round(double[] asks, List<Sale> sales, long messages) {}

  Round sell(List<Buyer> buyers);
}
