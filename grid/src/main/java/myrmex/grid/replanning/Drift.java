package myrmex.grid.replanning;

import myrmex.grid.execution.Outlook;
import myrmex.grid.execution.Plan;
import myrmex.grid.execution.Situation;

/**
 * How far things have moved since a policy last planned.
 *
 * @param then the plan in force, as it looked at that time
 * @param speedsThen those of the resources at that time
 * @param now the same plan with the present outlook
 */
record Drift(Plan then, double[] speedsThen, Plan now, Outlook outlook) {
  Situation situation() {
    return outlook.situation();
  }

  boolean hasChanged(int resource) {
    return situation().speed(resource) != speedsThen[resource];
  }

  /** The speed that a resource has gained, by joining too. */
  double gainOf(int resource) {
    return Math.max(0, situation().speed(resource) - speedsThen[resource]);
  }

  /** Whether a waiting task could end sooner on this resource, if that were cleared for it. */
  boolean couldGain(int task, int resource) {
    double ready = situation().inputsArrive(task, resource, now.resource(), now.end());
    return outlook.end(task, resource, Math.max(ready, outlook.freeAt(resource))) < now.end()[task];
  }
}
