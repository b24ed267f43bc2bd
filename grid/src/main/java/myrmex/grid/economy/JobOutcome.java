package myrmex.grid.economy;

import java.util.Locale;

/**
 * What came of one job. Times are in seconds; the end and the cost of a refused one are NaN.
 *
 * @param job its number, from 0 in order of arrival
 */
public record JobOutcome(
    int job, double arrival, double deadline, double budget, Fate fate, double end, double cost) {
  /** Success, a broken promise, or the reason for a refusal. */
  public enum Fate {
    SUCCEEDED,
    /** It was accepted, and an overrun broke its deadline or its budget. */
    BROKEN,
    /** The resources that would do are promised to other jobs. */
    REFUSED_BUSY,
    /** Every resource costs too much. */
    REFUSED_BUDGET,
    /** Every resource is too slow, even if idle. */
    REFUSED_DEADLINE,
    /** Those that are fast enough cost too much. */
    REFUSED_BOTH;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
