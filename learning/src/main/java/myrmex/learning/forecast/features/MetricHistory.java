package myrmex.learning.forecast.features;

/** One metric of a curve: its last values, and the size of its changes. */
final class MetricHistory {
  static final int LENGTH = OnlineEnsemble.LONG_LAGS + 1;
  private static final double LEARNING = 1.0 / 48;

  /** A flat curve still has this share of the training set's mean change as its scale. */
  private static final double FLOOR = 0.01;

  private final LagWindow window;
  private final double floor;
  private double meanChange;
  private int changes;

  MetricHistory(double value, long slot, double typicalChange) {
    this.window = LagWindow.of(LENGTH, value, slot);
    this.floor = FLOOR * typicalChange;
  }

  private MetricHistory(MetricHistory other) {
    window = other.window.copy();
    floor = other.floor;
    meanChange = other.meanChange;
    changes = other.changes;
  }

  LagWindow window() {
    return window;
  }

  double last() {
    return window.back(0);
  }

  double scale() {
    return meanChange + floor;
  }

  /** How many points have followed the first. */
  int changes() {
    return changes;
  }

  void observe(double value, long slot) {
    meanChange += Math.max(LEARNING, 1.0 / ++changes) * (Math.abs(value - last()) - meanChange);
    window.push(value, slot);
  }

  /** How far the value so many points back lies from the last, in units of the scale. */
  double lag(int back) {
    return (window.back(back) - last()) / scale();
  }

  MetricHistory copy() {
    return new MetricHistory(this);
  }
}
