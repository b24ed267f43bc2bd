package myrmex.learning.forecast.features;

import java.util.Locale;

/** Which features a forecaster takes from a curve's past. */
public enum Design {
  /**
   * Recent values, what simple forecasters expect and how well they have done, all on the curve's
   * own scale.
   */
  FULL,
  /** The last three steps of each metric, and nothing else. */
  CLASSIC;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
