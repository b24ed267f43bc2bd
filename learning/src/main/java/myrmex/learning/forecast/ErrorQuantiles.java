package myrmex.learning.forecast;

import java.io.Serializable;
import java.util.Arrays;
import org.apache.commons.math3.special.Erf;

/**
 * The distribution of a forecast's error. Between and beyond its few known quantiles, the error is
 * linear in the normal score.
 *
 * @param below how far the quantiles under the median lie from it, rising from 0
 * @param above the same for those over it
 */
public record ErrorQuantiles(double[] below, double[] above) implements Serializable {
  private static final int SIDE = Mixture.LEVELS.length / 2;
  private static final double[] SCORES =
      Arrays.stream(new double[] {0.5, Mixture.LEVELS[3], Mixture.LEVELS[4], Mixture.LEVELS[5]})
          .map(ErrorQuantiles::normalScore)
          .toArray();

  /** From the errors at {@link Mixture#LEVELS}, which may cross. */
  static ErrorQuantiles of(double[] errors) {
    double[] below = new double[SIDE + 1];
    double[] above = new double[SIDE + 1];
    for (int i = 1; i <= SIDE; i++) {
      below[i] = Math.max(below[i - 1], -errors[SIDE - i]);
      above[i] = Math.max(above[i - 1], errors[SIDE - 1 + i]);
    }
    return new ErrorQuantiles(below, above);
  }

  /** The standard normal quantile. */
  static double normalScore(double level) {
    return Math.sqrt(2) * Erf.erfInv(2 * level - 1);
  }

  /** The error at a normal score, with its sign. */
  double at(double score) {
    double[] side = score < 0 ? below : above;
    double size = Math.abs(score);
    int after = 1;
    while (after < SIDE && SCORES[after] < size) {
      after++;
    }
    double share = (size - SCORES[after - 1]) / (SCORES[after] - SCORES[after - 1]);
    return Math.copySign(side[after - 1] + share * (side[after] - side[after - 1]), score);
  }

  /** The size of the least normal score that reaches this error. It may be infinite. */
  public double scoreOf(double error) {
    double[] side = error < 0 ? below : above;
    double size = Math.abs(error);
    int after = 1;
    while (after < SIDE && side[after] < size) {
      after++;
    }
    double share = size == 0 ? 0 : (size - side[after - 1]) / (side[after] - side[after - 1]);
    return SCORES[after - 1] + share * (SCORES[after] - SCORES[after - 1]);
  }
}
