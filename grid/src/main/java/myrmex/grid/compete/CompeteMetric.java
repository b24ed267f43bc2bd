package myrmex.grid.compete;

import myrmex.grid.study.Metric;

/** What {@code grid compete} measures. */
public enum CompeteMetric implements Metric {
  /** The mean time from the arrival of a request to its end. */
  RESPONSE_S,
  RESPONSE_P95_S,
  REQUESTS_PER_HOUR,
  /** Refused claims. */
  CONFLICTS_PER_TASK,
  MESSAGES_PER_TASK
}
