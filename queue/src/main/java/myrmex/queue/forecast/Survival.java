package myrmex.queue.forecast;

/**
 * The chance that a run or a wait lasts longer than a time. It is linear within each of {@link
 * #BINS} bins, four to a doubling, and level after the last, which ends at three months.
 */
final class Survival {
  static final int BINS = 72;

  private static final double UNIT_S = 30;
  private static final long ONE = Double.doubleToLongBits(1);

  /** The bits of a double rise by 2^52 with each doubling, and linearly between: a cheap log. */
  private static final long BIN_BITS = 1L << 50;

  private final double[] atEdges = new double[BINS + 1];

  /** From the weight of each bin, and lastly that of the times past them all. */
  Survival(double[] weights) {
    double longer = 0;
    for (int bin = BINS; bin >= 0; bin--) {
      longer += weights[bin];
      atEdges[bin] = longer;
    }
    for (int bin = 0; bin <= BINS; bin++) {
      atEdges[bin] /= longer;
    }
  }

  /** The bin of a time, with the share of it that lies before. */
  static double placeOf(double seconds) {
    return Math.min(
        BINS, (double) (Double.doubleToRawLongBits(1 + seconds / UNIT_S) - ONE) / BIN_BITS);
  }

  static double startOf(int bin) {
    return (Double.longBitsToDouble(ONE + bin * BIN_BITS) - 1) * UNIT_S;
  }

  /** Between values that are given at the edges of the bins. */
  static double interpolate(double[] atEdges, double seconds) {
    double place = placeOf(seconds);
    int bin = Math.min(BINS - 1, (int) place);
    return atEdges[bin] + (place - bin) * (atEdges[bin + 1] - atEdges[bin]);
  }

  double at(double seconds) {
    return interpolate(atEdges, seconds);
  }
}
