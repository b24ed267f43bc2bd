package myrmex.grid.execution;

/** The part of an execution that a policy may use. */
public interface PolicyContext {
  ExecutionState state();

  /** The current plan, with the times that were expected when it was made. */
  Plan plan();

  /**
   * Submits a plan for all waiting tasks, which counts as a reschedule. It is adopted if a task is
   * unassigned, or if it ends sooner than the current plan does by this estimator.
   */
  void propose(Plan plan, TimeEstimator estimator);

  /** Runs an action later, unless by then no task is waiting or no resource is present. */
  void after(double seconds, Runnable action);
}
