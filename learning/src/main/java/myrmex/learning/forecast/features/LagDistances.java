package myrmex.learning.forecast.features;

/**
 * For each lag, how far a curve has lately been from its own values so many steps before. The
 * nearest lags are its periods, or earlier stretches that resemble the present one.
 */
final class LagDistances {
  static final int LONGEST = 320;

  /** Shorter lags are near on any smooth curve. */
  private static final int SHORTEST = 5;

  private static final int FEWEST_PAIRS = 16;

  /** Newest first: place i is the lag i + 1. */
  private final double[] values = new double[LONGEST];

  private final double[] distances = new double[LONGEST];
  private final double[] rates = new double[LONGEST];
  private final double rate;
  private int age;

  /** The distances are exponential averages, in which the last step has this weight. */
  LagDistances(double rate) {
    this.rate = rate;
  }

  /** Takes the value of the next slot. */
  void observe(double value) {
    for (int i = 0; i < LONGEST; i++) {
      distances[i] += rates[i] * (Math.abs(value - values[i]) - distances[i]);
    }
    System.arraycopy(values, 0, values, 1, LONGEST - 1);
    values[0] = value;
    age++;
    if (rates[LONGEST - 1] != rate) {
      // A lag's first pairs are averaged evenly.
      System.arraycopy(rates, 0, rates, 1, LONGEST - 1);
      rates[0] = Math.max(rate, 1.0 / age);
    }
  }

  /** NaN for a lag that is not measured. */
  double at(int lag) {
    return lag >= 1 && lag <= Math.min(LONGEST, age - 1) ? distances[lag - 1] : Double.NaN;
  }

  /** So many lags up to {@code longest}, the nearest first; 0 where there are too few. */
  int[] nearest(int count, int longest) {
    int[] lags = new int[count];
    int last = Math.min(Math.min(LONGEST, longest), age - FEWEST_PAIRS);
    for (int lag = SHORTEST; lag <= last; lag++) {
      int place = count - 1;
      if (isNearer(lag, lags[place])) {
        for (; place > 0 && isNearer(lag, lags[place - 1]); place--) {
          lags[place] = lags[place - 1];
        }
        lags[place] = lag;
      }
    }
    return lags;
  }

  private boolean isNearer(int lag, int other) {
    return other == 0 || distances[lag - 1] < distances[other - 1];
  }
}
