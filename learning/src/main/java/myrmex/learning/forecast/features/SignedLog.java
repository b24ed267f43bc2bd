package myrmex.learning.forecast.features;

/**
 * sign(x) log2(1 + |x|), drawn as straight lines between the powers of 2. That is read off a
 * float's bits, so it is quick, and the same on every machine.
 */
public final class SignedLog {
  private static final float LARGEST = 1 << 20;
  private static final float LARGEST_LOG = 20;
  private static final int ONE = Float.floatToRawIntBits(1);
  private static final float PER_DOUBLING = 1 << 23;

  private SignedLog() {}

  /** At most 20 either way. */
  public static float of(double value) {
    float size = (float) Math.abs(value);
    float log = (Float.floatToRawIntBits(size < LARGEST ? 1 + size : LARGEST) - ONE) / PER_DOUBLING;
    return value < 0 ? -log : log;
  }

  public static double inverse(double log) {
    double size = Math.min(LARGEST_LOG, Math.abs(log));
    return Math.copySign(Float.intBitsToFloat(ONE + (int) (size * PER_DOUBLING)) - 1, log);
  }
}
