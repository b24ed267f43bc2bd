package myrmex.grid.auction;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The auctions of one round. Each buyer bids for its best lot, and the losers bid again for the
 * unsold ones. Lots without a bid are then offered halfway down to their reserve, and last at the
 * reserve.
 */
final class AuctionRound {
  private static final double[] MARGINS_KEPT = {1, 0.5, 0};

  private final List<Lot> lots;
  private final List<Buyer> buyers;
  private final boolean secondPrice;
  private final int[] expectedBids;
  private final BitSet sold = new BitSet();
  private final BitSet served = new BitSet();
  private final List<Sale> sales = new ArrayList<>();
  private long messages;

  AuctionRound(List<Lot> lots, List<Buyer> buyers, boolean secondPrice, int[] expectedBids) {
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
      List<Integer> bidders =
          IntStream.range(0, buyers.size()).filter(buyer -> !served.get(buyer)).boxed().toList();
      while (!bidders.isEmpty() && sales.size() < lots.size()) {
        bidders = auction(bidders, prices);
      }
    }
    return sales;
  }

  long messages() {
    return messages;
  }

  /** One auction of each lot that is bid for. Returns the losers. */
  private List<Integer> auction(List<Integer> bidders, double[] prices) {
    Map<Integer, List<Bid>> bids = new TreeMap<>();
    for (int number : bidders) {
      Buyer buyer = buyers.get(number);
      int lot = buyer.choose(prices, sold);
      messages += buyer.marketsReached() + (lot < 0 ? 0 : 2); // Price lists, a bid and its answer.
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
   * At first price, bid = value − (value − price) / n: the equilibrium among n bidders with uniform
   * values.
   */
  private double bidOf(Buyer buyer, int lot, double price) {
    double kept = secondPrice ? 0 : (buyer.values()[lot] - price) / Math.max(2, expectedBids[lot]);
    return Math.min(buyer.budget(), Math.max(price, buyer.values()[lot] - kept));
  }
}
