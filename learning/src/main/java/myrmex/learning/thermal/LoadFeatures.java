package myrmex.learning.thermal;

import java.io.Serializable;

/**
 * The four loads that the model takes as inputs, each from 0 to 1.
 *
 * @param recent an exponential moving average of the server's load, with a time constant of ten
 *     minutes
 * @param lasting the same with one of an hour
 * @param rack the mean load of its rack
 */
public record LoadFeatures(double now, double recent, double lasting, double rack)
    implements Serializable {
  static final int COUNT = 4;
  private static final double RECENT_SECONDS = 600;
  private static final double LASTING_SECONDS = 3600;

  /** Each moving average's smoothing factor for one step: 1 - exp(-step / time constant). */
  public record Smoothing(double recent, double lasting) {
    public static Smoothing over(double seconds) {
      return new Smoothing(
          -StrictMath.expm1(-seconds / RECENT_SECONDS),
          -StrictMath.expm1(-seconds / LASTING_SECONDS));
    }
  }

  /** After a long time at one load. */
  public static LoadFeatures steadyState(double load, double rack) {
    return new LoadFeatures(load, load, load, rack);
  }

  public LoadFeatures next(double load, double rackLoad, Smoothing smoothing) {
    return new LoadFeatures(
        load,
        recent + smoothing.recent() * (load - recent),
        lasting + smoothing.lasting() * (load - lasting),
        rackLoad);
  }
}
