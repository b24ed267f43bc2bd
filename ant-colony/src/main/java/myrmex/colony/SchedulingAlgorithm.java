package myrmex.colony;

import java.time.Duration;

/**
 * A user's own way to schedule. Its timeline gets the check, the bound and the report that Myrmex's
 * own get. For {@code --algorithm}, the class must be public, with a public constructor that takes
 * nothing.
 */
@FunctionalInterface
public interface SchedulingAlgorithm {
  /**
   * Gives every task a machine and a start.
   *
   * @param seed for any random choices
   * @param time how long it should take at most. That is not enforced, but measured. It is zero for
   *     a budget in steps.
   */
  Timeline schedule(Workload workload, Goal goal, long seed, Duration time);
}
