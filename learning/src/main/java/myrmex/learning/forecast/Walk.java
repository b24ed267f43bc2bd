package myrmex.learning.forecast;

import myrmex.core.Curve;

/** A network on its way along one curve. It knows the points before its position, and no others. */
final class Walk {
  /** A network reads this many points before its first forecast. */
  static final int WARM_UP = 8;

  private static final double FED_BACK = 0.5;

  private final Encoding encoding;
  private final Curve curve;
  private final Lstm network;
  private final History history;
  private final Lstm.Memory memory;
  private final float[] row;
  private int known;

  /** Starts where so many points are known. */
  Walk(Encoding encoding, Lstm network, Curve curve, int points) {
    int start = Math.max(0, points - Setup.MOST_POINTS);
    this.encoding = encoding;
    this.curve = curve;
    this.network = network;
    this.history = encoding.start(curve, start);
    this.memory = network.blank();
    this.row = new float[encoding.width()];
    for (known = start + 1; known < points - WARM_UP; known++) {
      history.describe(curve.times()[known], row);
      history.observe(known);
    }
    to(points);
  }

  /** Goes on until so many points are known. */
  void to(int points) {
    for (; known < points; known++) {
      history.describe(curve.times()[known], row);
      network.next(row, memory);
      history.observe(known);
    }
  }

  /** See {@link History#spread}. */
  double spread() {
    return history.spread();
  }

  /** The time so many steps after the last known point. */
  long timeOf(int step) {
    return curve.times()[known - 1] + step * curve.stepSeconds();
  }

  /** The steps from the last known point to the curve's end. */
  int stepsLeft() {
    return (int) ((curve.lastTime() - timeOf(0)) / curve.stepSeconds());
  }

  /**
   * Forecasts for the steps after the last known point. Each is fed back for the next. So that
   * small errors do not add up, it goes back with only a part of the network's correction, and
   * moved the share {@code pull} of the way to the curve's recent level.
   */
  double[] ahead(int steps, double pull) {
    double level = history.level();
    History assumed = history.branch();
    Lstm.Memory remembered = memory.copy();
    double[] forecasts = new double[steps];
    for (int step = 0; step < steps; step++) {
      assumed.describe(timeOf(step + 1), row);
      double correction = network.next(row, remembered);
      forecasts[step] = encoding.valueAfter(assumed, correction);
      double fed = encoding.valueAfter(assumed, FED_BACK * correction);
      assumed.assume(fed + pull * (level - fed));
    }
    return forecasts;
  }
}
