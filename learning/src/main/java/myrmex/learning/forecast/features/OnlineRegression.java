package myrmex.learning.forecast.features;

import java.util.Arrays;
import smile.math.MathEx;

/**
 * A linear model of one curve, refitted after each point by recursive least squares. A point weighs
 * less the larger its error, so the fit comes near that of least absolute error.
 */
final class OnlineRegression {

  private static final double SMALLEST_ERROR = 0.5;

  private final double priorVariance;
  private final double fading;
  private final double[] weights;
  private final double[][] covariance;
  private final double[] gain;

  /**
   * At each point the covariance goes the share {@code fading} of the way back to the prior, so
   * that old points fade.
   */
  OnlineRegression(int inputs, double priorVariance, double fading) {
    this.priorVariance = priorVariance;
    this.fading = fading;
    weights = new double[inputs];
    gain = new double[inputs];
    covariance = new double[inputs][inputs];
    for (int i = 0; i < inputs; i++) {
      covariance[i][i] = priorVariance;
    }
  }

  double forecast(double[] inputs) {
    return MathEx.dot(weights, inputs);
  }

  /** Inputs and target are on a scale where a typical error is 1. */
  void learn(double[] inputs, double target) {
    double error = target - forecast(inputs);
    Arrays.setAll(gain, i -> MathEx.dot(covariance[i], inputs));
    double variance = Math.max(SMALLEST_ERROR, Math.abs(error)) + MathEx.dot(gain, inputs);
    for (int i = 0; i < weights.length; i++) {
      weights[i] += gain[i] * error / variance;
      double[] row = covariance[i];
      double share = gain[i] / variance;
      for (int j = 0; j < row.length; j++) {
        row[j] = (1 - fading) * (row[j] - share * gain[j]);
      }
      row[i] += fading * priorVariance;
    }
  }
}
