package myrmex.grid.qos;

import myrmex.grid.study.Metric;

/** What {@code grid qos} measures. */
public enum QosMetric implements Metric {
  /** The share of accepted reservations during which the level falls below the SLA. */
  VIOLATIONS,
  VIOLATED_TIME,
  ACCEPTANCE,
  UTILISATION,
  /** Of the bandwidth that the accepted reservations asked for. */
  GRANTED_SHARE,
  HIGH_PRIORITY_ACCEPTANCE,
  /** By Erlang's loss formula. */
  MODEL_ACCEPTANCE
}
