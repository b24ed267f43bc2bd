package myrmex.learning.forecast.features;

/** Fills a row of features from left to right, and keeps each in a range that a network can use. */
final class FeatureWriter {
  private static final double LARGEST = 1e4;
  private static final double LARGEST_LOG = 12;

  private final float[] row;
  private int at;

  FeatureWriter(float[] row) {
    this.row = row;
  }

  /** sign(x) (sqrt(1 + 2|x|) - 1): linear near 0, and a square root far from it. */
  static float squash(double value) {
    return (float) Math.copySign(Math.sqrt(1 + 2 * Math.min(LARGEST, Math.abs(value))) - 1, value);
  }

  void add(double value) {
    row[at++] = squash(value);
  }

  /** Adds the logarithm of a ratio that is not negative. */
  void addLog(double ratio) {
    row[at++] = (float) Math.max(-LARGEST_LOG, Math.min(LARGEST_LOG, StrictMath.log(ratio)));
  }

  /** Adds the sine and the cosine of a cycle's phase. */
  void addPhase(long seconds, long period) {
    double angle = 2 * Math.PI * Math.floorMod(seconds, period) / period;
    add(StrictMath.sin(angle));
    add(StrictMath.cos(angle));
  }
}
