package myrmex.colony.packing;

import java.util.function.LongUnaryOperator;
import myrmex.gpu.PackOrders;

/**
 * How an attempt cools. After that, prices rise instead.
 *
 * @param heat its first temperature, as a share of the mean peak of a series
 * @param cooling the share of the attempt in which the temperature falls to 0
 * @param lanes the exchanges that a step weighs
 */
record Regime(double heat, double cooling, int lanes) {
  static final Regime QUICK = new Regime(0.1, 0.6, PackOrders.WIDTH);

  /** With time to spare, a search that is hotter and less greedy ends lower. */
  static final Regime SLOW = new Regime(0.15, 0.92, 12);

  /** Heat would waste moves that are counted. */
  static final Regime COLD = new Regime(0, 1, PackOrders.WIDTH);

  /** In steps for each series. */
  static final int SLOW_FROM = 1500;

  /**
   * For so many steps of an attempt.
   *
   * @param peakCost the cost of an overload by the mean peak
   */
  PackOrders.Cooling part(long done, int steps, long length, double peakCost, boolean withPrices) {
    LongUnaryOperator temperature =
        step -> (long) (heat * peakCost * Math.max(0, 1 - step / (cooling * length)));
    long last = temperature.applyAsLong(done + steps);
    boolean priced = withPrices && last == 0;
    return new PackOrders.Cooling(
        steps,
        temperature.applyAsLong(done),
        last,
        priced ? PackOrders.BASE_PRICE : 0,
        priced ? PackOrders.WIDTH : lanes);
  }
}
