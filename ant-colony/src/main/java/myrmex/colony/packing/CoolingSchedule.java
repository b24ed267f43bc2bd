package myrmex.colony.packing;

import java.util.function.LongUnaryOperator;
import myrmex.gpu.packing.PackGeneration;

/**
 * How an attempt cools. After that, prices rise instead.
 *
 * @param heat its first temperature, as a share of the mean peak of a series
 * @param cooling the share of the attempt in which the temperature falls to 0
 * @param lanes the exchanges that a step weighs
 * @param rise of a price, each time
 */
record CoolingSchedule(double heat, double cooling, int lanes, int rise) {
  static final CoolingSchedule QUICK =
      new CoolingSchedule(0.1, 0.6, PackGeneration.WIDTH, PackGeneration.BASE_PRICE);

  /**
   * With time to spare, a search that is hotter and less greedy ends lower. Steep prices would undo
   * its work.
   */
  static final CoolingSchedule SLOW = new CoolingSchedule(0.15, 0.96, 12, 1);

  /** Heat would waste moves that are counted. */
  static final CoolingSchedule COLD =
      new CoolingSchedule(0, 1, PackGeneration.WIDTH, PackGeneration.BASE_PRICE);

  /** In steps for each series. */
  static final int SLOW_FROM = 1500;

  /**
   * For so many steps of an attempt.
   *
   * @param peakCost the cost of an overload by the mean peak
   */
  PackGeneration.Annealing part(
      long done, int steps, long length, double peakCost, boolean withPrices) {
    LongUnaryOperator temperature =
        step -> (long) (heat * peakCost * Math.max(0, 1 - step / (cooling * length)));
    long last = temperature.applyAsLong(done + steps);
    boolean priced = withPrices && last == 0;
    return new PackGeneration.Annealing(
        steps, temperature.applyAsLong(done), last, priced ? rise : 0, lanes);
  }
}
