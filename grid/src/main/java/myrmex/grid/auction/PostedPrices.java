package myrmex.grid.auction;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import myrmex.core.event.RandomStream;

/** Fixed prices. Buyers come in a random order, and each takes its best unsold lot. */
final class PostedPrices implements Mechanism {
  private final double[] asks;
  private final RandomStream order;

  /** No lot costs less than its reserve. */
  PostedPrices(List<Lot> lots, double pricePerSize, RandomStream order) {
    this.order = order;
    asks =
        lots.stream()
            .mapToDouble(lot -> Math.max(lot.reserve(), pricePerSize * lot.size()))
            .toArray();
  }

  @Override
  public Round sell(List<Buyer> buyers) {
    List<Sale> sales = new ArrayList<>();
    BitSet sold = new BitSet();
    long messages = 0;
    for (int number : order.permutation(buyers.size())) {
      int lot = buyers.get(number).choose(asks, sold);
      messages += buyers.get(number).marketsReached();
      if (lot >= 0) {
        sold.set(lot);
        sales.add(new Sale(lot, new Bid(number, asks[lot]), asks[lot]));
      }
    }
    return new Round(
        asks, sales, messages + 3L * sales.size()); // An order, its answer, and the owner's pay.
  }
}
