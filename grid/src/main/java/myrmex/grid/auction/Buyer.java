package myrmex.grid.auction;

import java.util.BitSet;

/**
 * A consumer who wants one lot in each round, for as long as its job lasts. Its values are private.
 *
 * @param values of each lot; 0 for one in a market that the buyer does not reach
 * @param budget for each round
 */
record Buyer(double[] values, double budget, int marketsReached) {

  /**
   * The affordable, unsold lot with the largest surplus (value − price); negative if no surplus is
   * positive.
   */
  int choose(double[] asks, BitSet sold) {
    int best = -1;
    double most = 0;
    for (int lot = sold.nextClearBit(0); lot < asks.length; lot = sold.nextClearBit(lot + 1)) {
      if (asks[lot] <= budget && values[lot] - asks[lot] > most) {
        most = values[lot] - asks[lot];
        best = lot;
      }
    }
    return best;
  }
}
