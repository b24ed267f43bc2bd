package myrmex.grid.economy;

import myrmex.grid.study.Metric;

/** What {@code grid economy} measures, besides the share of each {@link JobOutcome.Status}. */
public enum EconomyMetric implements Metric {
  SUCCESS,
  WORK_DONE,
  /** Over the jobs that succeed, per second of their work. */
  COST_PER_WORK,
  /** From arrival to end, likewise. */
  TIME_PER_WORK
}
