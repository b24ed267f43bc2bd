package myrmex.learning.forecast.features;

/** The absolute changes of a curve over one lag, at the points that have a value so far back. */
final class Changes {
  private static final double RECENT = 1.0 / 256;

  private final int lag;
  private double sum;
  private double recent;
  private int count;
  private int jumps;

  /** With a lag of 0 there are none. */
  Changes(int lag) {
    this.lag = lag;
  }

  void observe(SlottedCurve curve, long slot, double value) {
    double change = Math.abs(value - curve.valueIn(0, slot - lag));
    if (lag > 0 && !Double.isNaN(change)) {
      sum += change;
      recent += Math.max(RECENT, 1.0 / ++count) * (change - recent);
      jumps += change > 0 ? 1 : 0;
    }
  }

  int count() {
    return count;
  }

  /** NaN without any. */
  double mean() {
    return sum / count;
  }

  /** The mean of the last few hundred; NaN without any. */
  double recent() {
    return count == 0 ? Double.NaN : recent;
  }

  /** The share of them that are not 0; NaN without any. */
  double jumpShare() {
    return (double) jumps / count;
  }
}
