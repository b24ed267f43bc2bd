package myrmex.learning.demand;

import myrmex.core.Curve;

/** Estimates what a series will need of one metric, with headroom for a given risk. */
@FunctionalInterface
public interface Estimator {
  /** The risk at which an estimate has no headroom. */
  double NO_HEADROOM = 0.5;

  /**
   * The estimate at each time.
   *
   * @param past the series' curve of that metric alone, without gaps
   * @param risk the chance that it needs more at any one time
   */
  double[] estimate(Curve past, long[] times, double risk);
}
