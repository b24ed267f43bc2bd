package myrmex.grid.economy;

import myrmex.grid.study.Metric;

/** The outcome of one job. The end, in seconds, and the cost of a refused one are NaN. */
public record JobOutcome(JobRequest request, Status status, double end, double cost) {
  /** Success, a missed limit, or the reason for a refusal. */
  public enum Status implements Metric {
    SUCCEEDED,
    /** It was accepted, and an overrun broke its deadline or its budget. */
    BROKEN,
    /** The resources that are fast and cheap enough are reserved for other jobs. */
    REFUSED_BUSY,
    /** Every resource costs too much. */
    REFUSED_BUDGET,
    /** Every resource is too slow, even if idle. */
    REFUSED_DEADLINE,
    /** Those that are fast enough cost too much. */
    REFUSED_BOTH;

    @Override
    public String toString() {
      return key();
    }
  }
}
