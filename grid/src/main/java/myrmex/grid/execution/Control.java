package myrmex.grid.execution;

/** A policy's only access to an execution. */
public interface Control {
  Situation situation();

  /** The plan in force, with the times that were expected when it was made. */
  Plan plan();

  /**
   * Hands in a plan for all waiting tasks, which counts as a reschedule. It comes into force if a
   * task is stranded, or if it ends sooner than the one in force would with this outlook.
   */
  void propose(Plan plan, Outlook outlook);

  /** Acts later, unless by then no task waits or no resource is present. */
  void after(double seconds, Runnable action);
}
