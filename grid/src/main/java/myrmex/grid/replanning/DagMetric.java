package myrmex.grid.replanning;

import myrmex.grid.study.Metric;

/** What {@code grid dag} measures. */
public enum DagMetric implements Metric {
  /** In seconds. */
  MAKESPAN,
  /** Relative to static HEFT on the same seed. */
  MAKESPAN_TO_HEFT,
  RESCHEDULES,
  USELESS_RESCHEDULES,
  TASKS_MOVED,
  /** Real time, so it differs from run to run. */
  PLANNING_S
}
