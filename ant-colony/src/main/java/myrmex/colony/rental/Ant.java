package myrmex.colony.rental;

import java.util.function.BooleanSupplier;

/** A local search that goes on from generation to generation. One thread uses it at a time. */
interface Ant {
  /** Goes on from a plan that meets the deadline. */
  void adopt(Plan plan);

  /**
   * Changes its plan once, or leaves it.
   *
   * @param heat from 1 at the start of a round to 0 at its end
   * @param stop a long move gives up when this is true
   */
  void move(Trails trails, double heat, BooleanSupplier stop);

  /** The cheapest that it has had. */
  Plan best();

  /** What that costs. */
  double leastCost();

  long steps();

  /** The factor on each group's worth that it has learned, if it learns any. */
  default double[] prices() {
    return new double[0];
  }
}
