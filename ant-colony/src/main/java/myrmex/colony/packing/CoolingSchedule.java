package myrmex.colony.packing;

import java.util.function.LongUnaryOperator;
import myrmex.gpu.packing.PackGeneration;

/**
 * An attempt's temperature: T(step) = T(0) * max(0, 1 - step / (cooling * length)). Once it is 0,
 * the prices of overloaded dimensions rise instead.
 *
 * @param firstTemperature T(0), as a share of the mean peak of a series
 * @param cooling the share of the attempt in which the temperature falls to 0
 * @param lanes the exchanges that a step weighs
 * @param rise of a price, each time
 */
record CoolingSchedule(double firstTemperature, double cooling, int lanes, int rise) {
  static final CoolingSchedule QUICK =
      new CoolingSchedule(0.1, 0.6, PackGeneration.WIDTH, PackGeneration.BASE_PRICE);

  /**
   * With time to spare, a search that is hotter and less greedy ends lower. Prices rise slowly, so
   * as not to undo its work.
   */
  static final CoolingSchedule SLOW = new CoolingSchedule(0.15, 0.96, 12, 1);

  /** For a limit on moves, which random exchanges would use up. */
  static final CoolingSchedule COLD =
      new CoolingSchedule(0, 1, PackGeneration.WIDTH, PackGeneration.BASE_PRICE);

  /** An attempt of at least so many steps per series is {@link #SLOW}. */
  static final int SLOW_FROM = 1500;

  /**
   * For the next {@code steps} of an attempt.
   *
   * @param peakCost the cost of an overload by the mean peak
   */
  PackGeneration.Annealing part(
      long done, int steps, long length, double peakCost, boolean withPrices) {
    LongUnaryOperator temperature =
        step -> (long) (firstTemperature * peakCost * Math.max(0, 1 - step / (cooling * length)));
    long last = temperature.applyAsLong(done + steps);
    boolean priced = withPrices && last == 0;
    return new PackGeneration.Annealing(
        steps, temperature.applyAsLong(done), last, priced ? rise : 0, lanes);
  }
}
