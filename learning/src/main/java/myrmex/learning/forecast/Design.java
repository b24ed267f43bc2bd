package myrmex.learning.forecast;

import java.util.Locale;

/** What a forecaster makes of a curve's past. */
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
