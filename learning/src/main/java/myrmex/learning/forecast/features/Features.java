package myrmex.learning.forecast.features;

import java.io.Serializable;

/**
 * How a forecaster sees curves. It is shown nothing further back or ahead than it was trained on.
 *
 * @param reach how many steps it looks back for cycles
 * @param horizon the steps ahead that it is for
 * @param longestLead the most steps ahead that a share of its training covers
 */
public record Features(Encoding encoding, int reach, int horizon, int longestLead)
    implements Serializable {
  /** The furthest horizon. */
  public static final int LONGEST = 2016;

  /** The rest of the longest curve gives examples with so much of a past. */
  private static final double REACH = 0.8;

  /** For a training set whose longest curve has so many steps to fit to. */
  public static Features of(Encoding encoding, int steps, int horizon) {
    int longest = Math.max(Math.min(horizon, steps - 1), Math.min(LONGEST, steps / 2));
    return new Features(encoding, (int) Math.ceil(REACH * steps), horizon, Math.max(1, longest));
  }

  /** From so little a model could learn only what one day happened to do at each time. */
  public boolean seesUnderADay() {
    return reach < cycles().day();
  }

  Cycles cycles() {
    return Cycles.of(encoding.stepSeconds());
  }
}
