package myrmex.grid.auction;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * Sealed-bid auctions whose asking prices follow demand (tâtonnement). Before each {@link
 * AuctionRound} the buyers are polled a few times for the lot that they would choose. Each poll
 * multiplies a lot's price by (1 + price_step)^(demand − 1).
 */
final class SealedBidAuctions implements Mechanism {
  static final Setting PRICE_STEP = Setting.number("price_step", 0, 1);
  static final Setting PRICE_POLLS = Setting.count("price_polls", 1, 100);

  /** Caps the exponent, so that one poll cannot price a lot out of the market. */
  private static final int MOST_STEPS = 3;

  private final List<Lot> lots;
  private final boolean secondPrice;
  private final double step;
  private final int polls;
  private final double[] asks;

  SealedBidAuctions(List<Lot> lots, boolean secondPrice, Scenario scenario) {
    this.lots = lots;
    this.secondPrice = secondPrice;
    step = scenario.number(PRICE_STEP);
    polls = scenario.count(PRICE_POLLS);
    asks = lots.stream().mapToDouble(Lot::reserve).toArray();
  }

  @Override
  public Round sell(List<Buyer> buyers) {
    int[] demand = new int[asks.length];
    BitSet noneSold = new BitSet();
    long messages = 0;
    for (int poll = 0; poll < polls; poll++) {
      Arrays.fill(demand, 0);
      for (Buyer buyer : buyers) {
        int lot = buyer.choose(asks, noneSold);
        messages += buyer.marketsReached();
        if (lot >= 0) {
          demand[lot]++;
          messages++;
        }
      }
      Arrays.setAll(
          asks,
          lot ->
              Math.max(
                  lots.get(lot).reserve(),
                  asks[lot] * StrictMath.pow(1 + step, Math.min(MOST_STEPS, demand[lot] - 1))));
    }
    AuctionRound round = new AuctionRound(lots, buyers, secondPrice, demand);
    return new Round(asks.clone(), round.sellFrom(asks), messages + round.messages());
  }
}
