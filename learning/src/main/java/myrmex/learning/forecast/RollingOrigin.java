package myrmex.learning.forecast;

import myrmex.core.Curve;
import myrmex.learning.forecast.features.Encoding;
import myrmex.learning.forecast.features.History;

/**
 * Forecasts one curve from an origin that moves forward. It reads only the points before the
 * origin.
 */
final class RollingOrigin {

  /** The share of the network's correction that is fed back. */
  private static final double FED_BACK = 0.5;

  /** The network reads this many points before its first forecast. */
  private static final int WARM_UP = 8;

  /** A forecast looks back at most this far. */
  private static final int MOST_POINTS = 2048;

  private final Encoding encoding;
  private final Curve curve;
  private final Lstm network;
  private final History history;
  private final Lstm.State state;
  private final float[] row;
  private int known;

  /** Starts where so many points are known. */
  RollingOrigin(Encoding encoding, Lstm network, Curve curve, int points) {
    int start = Math.max(0, points - MOST_POINTS);
    this.encoding = encoding;
    this.curve = curve;
    this.network = network;
    this.history = encoding.start(curve, start);
    this.state = network.initialState();
    this.row = new float[encoding.width()];
    for (known = start + 1; known < points - WARM_UP; known++) {
      history.skipTo(known);
    }
    advanceTo(points);
  }

  /** Moves the origin until so many points are known. */
  void advanceTo(int points) {
    for (; known < points; known++) {
      history.writeFeatures(curve.times()[known], row);
      network.outputs(row, state);
      history.observe(known);
    }
  }

  /** See {@link History#errorScale}. */
  double errorScale() {
    return history.errorScale();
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
   * small errors do not add up, the value that is fed back is f + pull (level - f), where f has
   * only a part of the network's correction.
   */
  double[] forecast(int steps, double pull) {
    double level = history.level();
    History future = history.copy();
    Lstm.State futureState = state.copy();
    double[] forecasts = new double[steps];
    for (int step = 0; step < steps; step++) {
      future.writeFeatures(timeOf(step + 1), row);
      double correction = network.outputs(row, futureState)[0];
      forecasts[step] = encoding.valueAfter(future, correction);
      double fed = encoding.valueAfter(future, FED_BACK * correction);
      future.feedBack(fed + pull * (level - fed));
    }
    return forecasts;
  }
}
