package myrmex.learning.forecast.features;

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
    fillGain(inputs);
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

  /** Four rows at a time, since a single sum would wait for each addition before the next. */
  private void fillGain(double[] inputs) {
    int i = 0;
    for (; i + 4 <= gain.length; i += 4) {
      double[] first = covariance[i];
      double[] second = covariance[i + 1];
      double[] third = covariance[i + 2];
      double[] fourth = covariance[i + 3];
      double a = 0;
      double b = 0;
      double c = 0;
      double d = 0;
      for (int j = 0; j < inputs.length; j++) {
        a += first[j] * inputs[j];
        b += second[j] * inputs[j];
        c += third[j] * inputs[j];
        d += fourth[j] * inputs[j];
      }
      gain[i] = a;
      gain[i + 1] = b;
      gain[i + 2] = c;
      gain[i + 3] = d;
    }
    for (; i < gain.length; i++) {
      gain[i] = MathEx.dot(covariance[i], inputs);
    }
  }
}
