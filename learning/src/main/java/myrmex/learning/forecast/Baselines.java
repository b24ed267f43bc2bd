package myrmex.learning.forecast;

import java.io.Serializable;
import java.util.Arrays;
import myrmex.learning.forecast.features.Candidates;
import myrmex.learning.forecast.features.Origin;

/**
 * Ridge regression and gradient boosting, on all that a network sees of one origin and slot. Each
 * gives a correction of the base forecast, in units of the candidates' spread.
 *
 * @param ridge the last coefficient is the intercept
 */
public record Baselines(double[] ridge, Trees boosting) implements Serializable {
  /** Their input. */
  public static float[] rowOf(Origin origin, Candidates candidates) {
    int first = candidates.row().length;
    float[] row = Arrays.copyOf(candidates.row(), first + origin.recent().length);
    System.arraycopy(origin.recent(), 0, row, first, origin.recent().length);
    return row;
  }

  /** What the ridge regression with these coefficients gives. */
  public static double linear(double[] coefficients, float[] row) {
    double sum = coefficients[row.length];
    for (int i = 0; i < row.length; i++) {
      sum += coefficients[i] * row[i];
    }
    return sum;
  }
}
