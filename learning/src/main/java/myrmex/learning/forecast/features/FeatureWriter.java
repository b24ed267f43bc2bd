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

  /** Adds a number on a logarithmic scale that is linear near 0, or 0 for NaN. */
  void addSize(double value) {
    row[at++] = Double.isNaN(value) ? 0 : SignedLog.of(value) / 2;
  }

  /** Adds about the logarithm of a ratio that is not negative, or 0 for NaN. */
  void addRatio(double ratio) {
    row[at++] = Double.isNaN(ratio) ? 0 : (SignedLog.of(16 * ratio) - 4) / 2;
  }

  void addAll(float[] values) {
    System.arraycopy(values, 0, row, at, values.length);
    at += values.length;
  }

  /** Adds two triangular waves, a quarter of a cycle apart, or two zeros if they are not shown. */
  void addWave(long seconds, long period, boolean shown) {
    float phase = (float) Math.floorMod(seconds, period) / period;
    row[at++] = shown ? 4 * Math.abs(phase - 0.5f) - 1 : 0;
    row[at++] = shown ? 4 * Math.abs((phase < 0.75f ? phase : phase - 1) - 0.25f) - 1 : 0;
  }

  /** Adds the sine and the cosine of a cycle's phase. */
  void addPhase(long seconds, long period) {
    double angle = 2 * Math.PI * Math.floorMod(seconds, period) / period;
    add(StrictMath.sin(angle));
    add(StrictMath.cos(angle));
  }
}
