package myrmex.gpu.ant;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Counter-based random bits, and the two distributions that ants draw from, as tables. */
public final class CounterRandom {
  private static final long GAMMA = 0x9E3779B97F4A7C15L;
  public static final int LEVELS = 1024;

  /**
   * Temperature (with 16 fraction bits) times a table entry (with 8), shifted by this, is a cost.
   */
  private static final int TO_COST = 24;

  /** Quantiles of the exponential distribution: Metropolis accepts a rise below T times a draw. */
  public static final int[] EXPONENTIAL = quantiles(u -> -StrictMath.log(u));

  /** Quantiles of the Gumbel distribution: the best noisy score is a draw by exp(-score / T). */
  public static final int[] GUMBEL = quantiles(u -> -StrictMath.log(-StrictMath.log(u)));

  private CounterRandom() {}

  private static int[] quantiles(DoubleUnaryOperator inverse) {
    return IntStream.range(0, LEVELS)
        .map(i -> (int) Math.round(256 * inverse.applyAsDouble((i + 0.5) / LEVELS)))
        .toArray();
  }

  /** A draw from one of the tables at this temperature, as a cost. */
  public static long scaled(long temperature, int draw) {
    return (temperature * draw) >> TO_COST;
  }

  /** Turns 32 random bits into a number from 0 up to {@code bound}. */
  public static int below(long bits, int bound) {
    return (int) ((bits * bound) >>> 32);
  }

  /** Number {@code counter} of the SplitMix64 sequence that starts from {@code key}. */
  public static long bits(long key, long counter) {
    long z = key + counter * GAMMA;
    z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return z ^ (z >>> 31);
  }
}
