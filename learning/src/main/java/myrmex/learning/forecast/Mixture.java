package myrmex.learning.forecast;

import java.util.Arrays;
import myrmex.learning.forecast.features.Options;
import myrmex.learning.forecast.features.SignedLog;

/**
 * The meaning of a network's outputs: a score for each candidate, a correction, and some quantiles
 * of the error. The forecast is the candidates' mean, weighted by the softmax of their scores, plus
 * the correction. Outputs of 0 give nearly the base forecast.
 *
 * <p>The first step ahead has scores and a correction of its own, since its base is the online
 * blend, which needs far less.
 */
public final class Mixture {
  /** The levels of those quantiles. */
  static final double[] LEVELS = {0.01, 0.05, 0.2, 0.8, 0.95, 0.99};

  /** Their values at an output of 0, as signed logarithms. */
  private static final double[] USUAL = {-5, -4, -3, 3, 4, 5};

  /** Errors are measured in this share of their unit before their logarithm is taken. */
  private static final double FINEST = 1.0 / 8;

  // What is added to the base's score, and how far an output of 1 moves the rest.
  private static final double BASE_SCORE = 2;
  private static final double FIRST_BASE_SCORE = 4;
  private static final double CORRECTION = 0.2;
  private static final double QUANTILE_GAIN = 2;

  /** Of the quantiles' loss, beside that of the forecast. */
  private static final double QUANTILE_WEIGHT = 0.05;

  private final double[] weights;

  /** For so many candidates. */
  public Mixture(int candidates) {
    weights = new double[candidates];
  }

  public int outputs() {
    return LEVELS.length + 2 * (weights.length + 1);
  }

  /** The place of the correction, which the scores follow. */
  private int placeOf(Options options) {
    return LEVELS.length + (options.first() ? 0 : weights.length + 1);
  }

  /** The forecast. */
  public double value(float[] outputs, Options options) {
    return options.candidates()[0] + mean(outputs, options) + correction(outputs, options);
  }

  private double correction(float[] outputs, Options options) {
    return CORRECTION * options.unit() * outputs[placeOf(options)];
  }

  /** Sets the weights, and returns how far the weighted mean lies above the base. */
  private double mean(float[] outputs, Options options) {
    int scores = placeOf(options) + 1;
    double base = options.first() ? FIRST_BASE_SCORE : BASE_SCORE;
    double highest = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < weights.length; i++) {
      weights[i] = outputs[scores + i] + (i == 0 ? base : 0);
      highest = weights[i] > highest ? weights[i] : highest;
    }
    double sum = 0;
    for (int i = 0; i < weights.length; i++) {
      weights[i] = Math.exp(weights[i] - highest);
      sum += weights[i];
    }
    double mean = 0;
    for (int i = 0; i < weights.length; i++) {
      weights[i] /= sum;
      mean += weights[i] * (options.candidates()[i] - options.candidates()[0]);
    }
    return mean;
  }

  /** The quantiles of the forecast's error. */
  static ErrorQuantiles errors(float[] outputs, Options options) {
    double[] errors = new double[LEVELS.length];
    for (int i = 0; i < errors.length; i++) {
      errors[i] = FINEST * options.errorUnit() * SignedLog.inverse(quantile(outputs, i));
    }
    return ErrorQuantiles.of(errors);
  }

  private static double quantile(float[] outputs, int level) {
    return USUAL[level] + QUANTILE_GAIN * outputs[level];
  }

  /**
   * Replaces the outputs by the gradient of the loss: the weighted absolute error, plus the pinball
   * loss of each quantile.
   */
  public void toGradient(float[] outputs, Options options, double actual, double weight) {
    double[] candidates = options.candidates();
    double mean = candidates[0] + mean(outputs, options);
    double error = actual - mean - correction(outputs, options);
    double slope = -weight * Math.signum(error);
    int place = placeOf(options);
    Arrays.fill(outputs, LEVELS.length, outputs.length, 0);
    outputs[place] = (float) (slope * CORRECTION * options.unit());
    for (int i = 0; i < weights.length; i++) {
      outputs[place + 1 + i] = (float) (slope * weights[i] * (candidates[i] - mean));
    }
    double log = SignedLog.of(error / (FINEST * options.errorUnit()));
    for (int i = 0; i < LEVELS.length; i++) {
      double below = log < quantile(outputs, i) ? 1 : 0;
      outputs[i] = (float) (QUANTILE_WEIGHT * QUANTILE_GAIN * (below - LEVELS[i]));
    }
  }
}
