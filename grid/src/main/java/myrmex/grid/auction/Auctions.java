package myrmex.grid.auction;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * Sealed auctions at asking prices that follow demand. Before each round's {@link Sitting} the
 * buyers say a few times which lot they would choose, and each time every price moves with its
 * excess demand.
 */
final class Auctions implements Markets {
  static final Setting PRICE_STEP = Setting.number("price_step", 0, 1);
  static final Setting PRICE_POLLS = Setting.count("price_polls", 1, 100);

  /** One crowded poll must not price a lot out of the market. */
  private static final int MOST_STEPS = 3;

  private final List<Lot> lots;
  private final boolean secondPrice;
  private final double step;
  private final int polls;
  private final double[] asks;

  Auctions(List<Lot> lots, boolean secondPrice, Scenario scenario) {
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
        messages += buyer.marketsReached;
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
    Sitting sitting = new Sitting(lots, buyers, secondPrice, demand);
    return new Round(asks.clone(), sitting.sellFrom(asks), messages + sitting.messages());
  }
}
