package myrmex.grid.replanning;

import myrmex.grid.execution.ExecutionState;
import myrmex.grid.execution.Plan;
import myrmex.grid.execution.TimeEstimator;

/**
 * How the execution has deviated from the plan since the policy last planned.
 *
 * @param planned the current plan, with the times estimated then
 * @param plannedSpeeds the resources' speeds then
 * @param current the same plan, with the times estimated now
 */
record PlanDeviation(Plan planned, double[] plannedSpeeds, Plan current, TimeEstimator estimator) {
  ExecutionState state() {
    return estimator.state();
  }

  boolean hasChanged(int resource) {
    return state().speed(resource) != plannedSpeeds[resource];
  }

  /** The speed that a resource has gained; all of it if it has joined. */
  double gainOf(int resource) {
    return Math.max(0, state().speed(resource) - plannedSpeeds[resource]);
  }

  /** Whether a waiting task could end sooner on this resource, if it were next in its queue. */
  boolean couldGain(int task, int resource) {
    double ready = state().inputsArrival(task, resource, current.resource(), current.end());
    return estimator.end(task, resource, Math.max(ready, estimator.freeAt(resource)))
        < current.end()[task];
  }
}
