package myrmex.learning.forecast.training;

import java.util.Arrays;
import myrmex.core.Curve;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.features.Inputs;

/**
 * The slow rise and fall of a curve. On less than a day it tells only what time of day it was, and
 * a model would expect the same of the hours that follow.
 */
final class Drift {
  /** The drift is the curve's part in so many cosines of 1, 2 and more half cycles. */
  private static final int WAVES = 3;

  private Drift() {}

  /** The curve with its drift turned upside down, and its spikes and cycles as they were. */
  static Curve reversed(Curve curve, Inputs inputs) {
    Curve copy = curve.slice(0, curve.size());
    int fitted = CurveSplitter.VALIDATION.known(curve.size());
    for (int metric = 0; metric < inputs.metrics().size(); metric++) {
      reverse(copy.values()[metric], fitted, 1);
    }
    if (inputs.peers()) {
      // They are measured from a running mean, so even their level is drift.
      reverse(copy.values()[inputs.columns().size()], fitted, 0);
    }
    return copy;
  }

  /** Only the first so many values decide the drift, and the rest move with the last of those. */
  private static void reverse(double[] values, int fitted, int firstWave) {
    double[] own = values.clone();
    double mean =
        firstWave == 0
            ? 0
            : Arrays.stream(own, 0, fitted).filter(Double::isFinite).average().orElse(0);
    for (int wave = firstWave; wave <= WAVES; wave++) {
      double sum = 0;
      for (int point = 0; point < fitted; point++) {
        sum += Double.isNaN(own[point]) ? 0 : (own[point] - mean) * cosine(wave, point, fitted);
      }
      double size = (wave == 0 ? 1 : 2) * sum / fitted;
      for (int point = 0; point < values.length; point++) {
        values[point] -= 2 * size * cosine(wave, Math.min(point, fitted - 1), fitted);
      }
    }
  }

  private static double cosine(int wave, int point, int points) {
    return StrictMath.cos(Math.PI * wave * (point + 0.5) / points);
  }
}
