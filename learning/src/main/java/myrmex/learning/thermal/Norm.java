package myrmex.learning.thermal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.stat.StatUtils;

/**
 * What is normal among some servers' values: their median, and how far from it a value may lie.
 * Neither moves much for a few faulty servers.
 */
record Norm(double median, double limit) {
  /** Fewer servers than this have no norm. */
  static final int FEWEST_SERVERS = 5;

  /** In standard deviations, as estimated from the median absolute deviation. */
  private static final double THRESHOLD = 3.5;

  private static final double DEVIATIONS_PER_MAD = 1.4826;

  /**
   * The norm of these values.
   *
   * @param least the smallest limit: a difference that is too small to act on
   */
  static Norm of(double[] values, double least) {
    double median = StatUtils.percentile(values, 50);
    double mad =
        StatUtils.percentile(Arrays.stream(values).map(x -> Math.abs(x - median)).toArray(), 50);
    // The spread of a few values is itself uncertain.
    double widening = 1 + 2.0 / values.length;
    return new Norm(median, Math.max(least, THRESHOLD * DEVIATIONS_PER_MAD * mad * widening));
  }

  /**
   * The norm of each kind of server among the values, from the lowest. Values that stand apart are
   * a kind of their own, such as another generation of hardware, if there are {@code kindSize} of
   * them.
   */
  static List<Norm> ofKinds(double[] values, double least, int kindSize) {
    if (values.length < kindSize) {
      return List.of();
    }
    double[] sorted = Arrays.stream(values).sorted().toArray();
    List<Norm> kinds = new ArrayList<>();
    // Two kinds of equal size would pass as one of a wide spread, in which any fault could hide.
    for (int cut = kindSize; cut <= sorted.length - kindSize; cut++) {
      if (sorted[cut] - sorted[cut - 1] > least) {
        kinds.addAll(ofKinds(Arrays.copyOfRange(sorted, 0, cut), least, kindSize));
        kinds.addAll(ofKinds(Arrays.copyOfRange(sorted, cut, sorted.length), least, kindSize));
        return kinds;
      }
    }
    Norm norm = of(sorted, least);
    double[] below = Arrays.stream(sorted).filter(x -> norm.median - x > norm.limit).toArray();
    double[] above = Arrays.stream(sorted).filter(x -> x - norm.median > norm.limit).toArray();
    kinds.addAll(ofKinds(below, least, kindSize));
    kinds.add(norm);
    kinds.addAll(ofKinds(above, least, kindSize));
    return kinds;
  }

  boolean holds(double value) {
    return Math.abs(value - median) <= limit;
  }
}
