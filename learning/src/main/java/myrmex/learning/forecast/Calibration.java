package myrmex.learning.forecast;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import myrmex.core.Curve;
import myrmex.learning.forecast.features.Encoding;

/**
 * The settings for forecasts of several steps, measured on the validation part.
 *
 * @param pull the share by which each step is shrunk toward the curve's recent level
 * @param quantiles for 1, 2 and more steps ahead, the errors at every half percent from 0 to 100,
 *     in units of each curve's recent error. They give the intervals (split conformal prediction).
 */
public record Calibration(double pull, List<float[]> quantiles) implements Serializable {
  private static final int PARTS = 200;
  private static final int MOST_STEPS = 24;
  private static final int MOST_ORIGINS = 3_000;
  private static final List<Double> PULLS = List.of(0.0, 0.04, 0.1, 0.25);

  /** Fewer errors than this say too little about a horizon. */
  private static final int FEWEST_ERRORS = 100;

  private static final double LARGEST = 1e30;

  /** The errors with one value of the pull. */
  private static final class Errors {
    private final double pull;
    private final List<DoubleStream.Builder> byStep =
        Stream.generate(DoubleStream::builder).limit(MOST_STEPS).toList();
    private double total;

    Errors(double pull) {
      this.pull = pull;
    }

    void add(RollingOrigin origin, Curve curve) {
      double[] forecasts = origin.forecast(Math.min(MOST_STEPS, origin.stepsLeft()), pull);
      for (int step = 0; step < forecasts.length; step++) {
        int point = curve.pointAt(origin.timeOf(step + 1));
        if (point >= 0) {
          double error = curve.value(point) - forecasts[step];
          byStep.get(step).add(error / origin.errorScale());
          total += Math.abs(error);
        }
      }
    }
  }

  /**
   * Forecasts from points in the validation part of these curves, to which the network was not
   * fitted.
   */
  public static Calibration of(Encoding encoding, Lstm network, List<Curve> curves) {
    long origins =
        curves.stream()
            .mapToLong(curve -> curve.size() - CurveSplitter.VALIDATION.known(curve.size()))
            .sum();
    Random random = new Random(1);
    List<Errors> tried = PULLS.stream().map(Errors::new).toList();
    for (Curve curve : curves) {
      int first = CurveSplitter.VALIDATION.known(curve.size());
      RollingOrigin origin = new RollingOrigin(encoding, network, curve, first);
      for (int known = first; known < curve.size(); known++) {
        if (random.nextDouble() * origins < MOST_ORIGINS) {
          origin.advanceTo(known);
          tried.forEach(errors -> errors.add(origin, curve));
        }
      }
    }
    Errors best = Collections.min(tried, Comparator.comparingDouble(errors -> errors.total));
    List<float[]> quantiles = new ArrayList<>();
    for (DoubleStream.Builder ofStep : best.byStep) {
      double[] sorted = ofStep.build().sorted().toArray();
      if (sorted.length < FEWEST_ERRORS && !quantiles.isEmpty()) {
        break;
      }
      quantiles.add(quantilesOf(sorted));
    }
    return new Calibration(best.pull, quantiles);
  }

  /** Ranks are rounded outwards, so that a small sample errs on the wide side. */
  private static float[] quantilesOf(double[] sorted) {
    float[] quantiles = new float[PARTS + 1];
    for (int part = 0; part <= PARTS && sorted.length > 0; part++) {
      double rank = (sorted.length + 1.0) * part / PARTS;
      int place = (int) (2 * part < PARTS ? Math.floor(rank) : Math.ceil(rank)) - 1;
      quantiles[part] =
          (float)
              Math.max(
                  -LARGEST,
                  Math.min(LARGEST, sorted[Math.max(0, Math.min(sorted.length - 1, place))]));
    }
    return quantiles;
  }

  /**
   * The error that this share of errors stays under. Past the last horizon that was measured, it
   * grows as a random walk's would.
   */
  double quantile(int step, double share) {
    int measured = Math.min(step, quantiles.size());
    float[] table = quantiles.get(measured - 1);
    double place = share * PARTS;
    int below = Math.min(PARTS - 1, (int) place);
    return (table[below] + (place - below) * (table[below + 1] - table[below]))
        * Math.sqrt((double) step / measured);
  }
}
