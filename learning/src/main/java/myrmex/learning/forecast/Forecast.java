package myrmex.learning.forecast;

import java.io.Serializable;

/**
 * What is expected of a curve so many steps after its origin, with an interval.
 *
 * @param lstm what the network alone expects
 */
public record Forecast(
    long time, int horizon, double value, double lower, double upper, double lstm)
    implements Serializable {
  /** Whether the interval has this value. */
  public boolean holds(double actual) {
    return actual >= lower && actual <= upper;
  }
}
