package myrmex.grid.auction;

import java.util.Comparator;
import java.util.List;

/** A lot that went to the maker of this bid. */
record Sale(int lot, Bid bid, double price) {
  /**
   * The highest bid wins, and pays the next highest, or else the asking price. No bid is below the
   * asking price.
   */
  static Sale atSecondPrice(int lot, double ask, List<Bid> bids) {
    List<Bid> ranked = ranked(bids);
    return new Sale(lot, ranked.get(0), ranked.size() > 1 ? ranked.get(1).amount() : ask);
  }

  static Sale atFirstPrice(int lot, List<Bid> bids) {
    Bid highest = ranked(bids).get(0);
    return new Sale(lot, highest, highest.amount());
  }

  private static List<Bid> ranked(List<Bid> bids) {
    return bids.stream().sorted(Comparator.comparingDouble(Bid::amount).reversed()).toList();
  }
}
