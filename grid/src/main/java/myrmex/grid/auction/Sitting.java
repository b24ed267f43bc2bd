package myrmex.grid.auction;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The auctions of one round. Each buyer bids for its best lot, and those who lose bid again for
 * what is left. What finds no bid is offered once more halfway down to its reserve, and then at the
 * reserve.
 */
final class Sitting {
  private static final double[] MARGINS_KEPT = {1, 0.5, 0};

  private final List<Lot> lots;
  private final List<Buyer> buyers;
  private final boolean secondPrice;
  private final int[] expectedBids;
  private final BitSet sold = new BitSet();
  private final BitSet served = new BitSet();
  private final List<Sale> sales = new ArrayList<>();
  private long messages;

  Sitting(List<Lot> lots, List<Buyer> buyers, boolean secondPrice, int[] expectedBids) {
    this.lots = lots;
    this.buyers = buyers;
    this.secondPrice = secondPrice;
    this.expectedBids = expectedBids;
  }

  List<Sale> sellFrom(double[] asks) {
    for (double kept : MARGINS_KEPT) {
      double[] prices = new double[asks.length];
      Arrays.setAll(
          prices, lot -> lots.get(lot).reserve() + kept * (asks[lot] - lots.get(lot).reserve()));
      List<Integer> wanting =
          IntStream.range(0, buyers.size()).filter(buyer -> !served.get(buyer)).boxed().toList();
      while (!wanting.isEmpty() && sales.size() < lots.size()) {
        wanting = auction(wanting, prices);
      }
    }
    return sales;
  }

  long messages() {
    return messages;
  }

  /** One auction of each lot that is bid for. Returns the losers. */
  private List<Integer> auction(List<Integer> wanting, double[] prices) {
    Map<Integer, List<Bid>> bids = new TreeMap<>();
    for (int number : wanting) {
      Buyer buyer = buyers.get(number);
      int lot = buyer.choose(prices, sold);
      messages += buyer.marketsReached + (lot < 0 ? 0 : 2); // Price lists, a bid and its answer.
      if (lot >= 0) {
        bids.computeIfAbsent(lot, unused -> new ArrayList<>())
            .add(new Bid(number, bidOf(buyer, lot, prices[lot])));
      }
    }
    bids.forEach(
        (lot, offers) -> {
          Sale sale =
              secondPrice
                  ? Sale.atSecondPrice(lot, prices[lot], offers)
                  : Sale.atFirstPrice(lot, offers);
          sales.add(sale);
          sold.set(lot);
          served.set(sale.bid().buyer());
          messages++; // The owner is paid.
        });
    return bids.values().stream()
        .flatMap(List::stream)
        .map(Bid::buyer)
        .filter(buyer -> !served.get(buyer))
        .toList();
  }

  /**
   * At first price a buyer keeps 1/n of its margin, which is the equilibrium among n bidders with
   * even values.
   */
  private double bidOf(Buyer buyer, int lot, double price) {
    double kept = secondPrice ? 0 : (buyer.values[lot] - price) / Math.max(2, expectedBids[lot]);
    return Math.min(buyer.budget, Math.max(price, buyer.values[lot] - kept));
  }
}
