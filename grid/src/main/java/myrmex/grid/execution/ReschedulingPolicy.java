package myrmex.grid.execution;

import myrmex.grid.resources.Step;

/** Decides when and how to reschedule. Each execution needs its own instance. */
public interface ReschedulingPolicy {
  /**
   * Called for each step of each resource as it happens, starting with the history before time 0.
   */
  default void observe(int resource, Step step) {}

  /**
   * Some tasks have no resource: at the start, or after one has left. The policy must submit a
   * plan.
   */
  void onUnassignedTasks(PolicyContext context);

  /** A resource has changed speed, left or joined, and every task still has a resource. */
  default void onResourceChange(int resource, PolicyContext context) {}
}
