package myrmex.learning.demand;

import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.core.Curve;
import org.apache.commons.math3.special.Erf;
import org.apache.commons.math3.stat.StatUtils;

/** The {@link Estimator}s that need no model. */
final class Baselines {
  private Baselines() {}

  /** The past's peak, whatever the risk. */
  static double[] pastPeak(Curve past, long[] times, double unusedRisk) {
    return pastQuantile(past, times, 0);
  }

  /** The past's quantile at 1 - risk, all the time. */
  static double[] pastQuantile(Curve past, long[] times, double risk) {
    double[] levels = new double[times.length];
    Arrays.fill(levels, quantile(past, risk));
    return levels;
  }

  /** For past times: the curve itself, cut off at that quantile. */
  static double[] pastCurve(Curve past, long[] times, double risk) {
    double level = quantile(past, risk);
    return Arrays.stream(times)
        .mapToInt(past::pointAt)
        .mapToDouble(point -> point < 0 ? 0 : Math.min(level, past.value(point)))
        .toArray();
  }

  /** For h steps ahead: the last value, plus z(risk) times the RMS of past changes over h steps. */
  static double[] persistence(Curve past, long[] times, double risk) {
    return Arrays.stream(times)
        .map(time -> Math.min((time - past.lastTime()) / past.stepSeconds(), past.size() / 2))
        .mapToDouble(lag -> past.value(past.size() - 1) + z(risk) * rmsChange(past, (int) lag))
        .toArray();
  }

  private static double rmsChange(Curve past, int lag) {
    return Math.sqrt(
        IntStream.range(lag, past.size())
            .mapToDouble(point -> past.value(point) - past.value(point - lag))
            .map(change -> change * change)
            .average()
            .orElseThrow());
  }

  private static double quantile(Curve past, double risk) {
    return StatUtils.percentile(past.values()[0], 100 * (1 - risk));
  }

  /** The standard normal quantile at 1 - risk. */
  static double z(double risk) {
    return Math.sqrt(2) * Erf.erfcInv(2 * risk);
  }
}
