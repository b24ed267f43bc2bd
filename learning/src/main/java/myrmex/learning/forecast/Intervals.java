package myrmex.learning.forecast;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import myrmex.core.Curve;

/**
 * How far the truth has been from forecasts on the validation part, in units of each curve's recent
 * error (split conformal prediction).
 *
 * @param quantiles for 1, 2 and more steps ahead, those errors at every half percent from 0 to 100
 */
public record Intervals(List<float[]> quantiles) {
  private static final int PARTS = 200;
  private static final int MOST_STEPS = 24;
  private static final int MOST_ORIGINS = 5_000;

  /** Fewer errors than this say too little about a horizon. */
  private static final int FEWEST_ERRORS = 100;

  private static final double LARGEST = 1e30;

  /**
   * Forecasts from points in the validation part of these curves, to which the network was not
   * fitted.
   */
  public static Intervals of(Encoding encoding, Lstm network, List<Curve> curves) {
    long origins =
        curves.stream()
            .mapToLong(curve -> curve.size() - Examples.VALIDATION.known(curve.size()))
            .sum();
    int stride = (int) (1 + origins / MOST_ORIGINS);
    List<DoubleStream.Builder> errors =
        Stream.generate(DoubleStream::builder).limit(MOST_STEPS).toList();
    int origin = 0;
    for (Curve curve : curves) {
      int first = Examples.VALIDATION.known(curve.size());
      Walk walk = new Walk(encoding, network, curve, first);
      for (int known = first; known < curve.size(); known++) {
        if (origin++ % stride == 0) {
          walk.to(known);
          addErrors(walk, curve, errors);
        }
      }
    }
    List<float[]> quantiles = new ArrayList<>();
    for (DoubleStream.Builder ofStep : errors) {
      double[] sorted = ofStep.build().sorted().toArray();
      if (sorted.length < FEWEST_ERRORS && !quantiles.isEmpty()) {
        break;
      }
      quantiles.add(quantilesOf(sorted));
    }
    return new Intervals(quantiles);
  }

  private static void addErrors(Walk walk, Curve curve, List<DoubleStream.Builder> errors) {
    double[] forecasts = walk.ahead(Math.min(MOST_STEPS, walk.stepsLeft()));
    for (int step = 0; step < forecasts.length; step++) {
      int point = curve.pointAt(walk.timeOf(step + 1));
      if (point >= 0) {
        errors.get(step).add((curve.value(point) - forecasts[step]) / walk.spread());
      }
    }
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
