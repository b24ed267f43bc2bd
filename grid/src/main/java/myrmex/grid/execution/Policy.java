package myrmex.grid.execution;

import myrmex.grid.resources.Step;

/** Decides when and how to plan again. One serves one execution. */
public interface Policy {
  /** Hears of each step of each resource as it happens, and first of those of their history. */
  default void observe(int resource, Step step) {}

  /** Tasks are stranded, as all are at the start. The policy must hand in a plan. */
  void rescue(Control control);

  /** A resource has changed, left or joined, and no task is stranded. */
  default void react(int resource, Control control) {}
}
