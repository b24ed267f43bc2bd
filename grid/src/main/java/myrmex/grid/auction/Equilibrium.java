package myrmex.grid.auction;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * One round's optimal welfare if budgets are ignored, and the range of the Walrasian prices that
 * support it.
 */
final class Equilibrium {
  private static final double ROUNDING = 1e-12;

  final double welfare;

  /** The lowest and the highest equilibrium prices. Every equilibrium lies between them. */
  final double[] lowest;

  final double[] highest;

  Equilibrium(List<Lot> lots, List<Buyer> buyers) {
    double[][] gains = new double[lots.size()][buyers.size()];
    for (int lot = 0; lot < gains.length; lot++) {
      for (int buyer = 0; buyer < buyers.size(); buyer++) {
        gains[lot][buyer] = buyers.get(buyer).values()[lot] - lots.get(lot).reserve();
      }
    }
    int[] buyerOf = HungarianMatching.best(gains);
    int[] sold =
        IntStream.range(0, gains.length)
            .filter(lot -> buyerOf[lot] != HungarianMatching.NONE)
            .toArray();
    welfare = Arrays.stream(sold).mapToDouble(lot -> gains[lot][buyerOf[lot]]).sum();
    lowest = lots.stream().mapToDouble(Lot::reserve).toArray();
    highest = lowest.clone();
    BitSet served = new BitSet();
    for (int lot : sold) {
      highest[lot] = buyers.get(buyerOf[lot]).values()[lot];
      served.set(buyerOf[lot]);
    }
    for (int buyer = served.nextClearBit(0);
        buyer < buyers.size();
        buyer = served.nextClearBit(buyer + 1)) {
      double[] values = buyers.get(buyer).values();
      Arrays.setAll(lowest, lot -> Math.max(lowest[lot], values[lot]));
    }
    boolean moved = true;
    for (int pass = 0; moved && pass <= gains.length; pass++) {
      moved = false;
      for (int lot : sold) {
        moved |= removeEnvy(lot, buyers.get(buyerOf[lot]).values());
      }
    }
  }

  /**
   * Tightens the bounds until the buyer of this lot prefers no other. Returns whether a bound
   * moved.
   */
  private boolean removeEnvy(int own, double[] values) {
    boolean moved = false;
    for (int other = 0; other < values.length; other++) {
      double extra = values[other] - values[own];
      if (lowest[own] + extra > lowest[other] * (1 + ROUNDING)) {
        lowest[other] = lowest[own] + extra;
        moved = true;
      }
      if (highest[other] - extra < highest[own] * (1 - ROUNDING)) {
        highest[own] = highest[other] - extra;
        moved = true;
      }
    }
    return moved;
  }

  /**
   * The summed distance of the prices from their equilibrium ranges, divided by the sum of the
   * ranges' midpoints.
   */
  double distanceOf(double[] prices) {
    return IntStream.range(0, prices.length)
            .mapToDouble(
                lot -> Math.max(0, Math.max(lowest[lot] - prices[lot], prices[lot] - highest[lot])))
            .sum()
        / middleSum();
  }

  double middleSum() {
    return (StatUtils.sum(lowest) + StatUtils.sum(highest)) / 2;
  }
}
