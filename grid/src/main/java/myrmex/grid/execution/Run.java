package myrmex.grid.execution;

import java.util.List;
import myrmex.grid.check.Attempt;

/**
 * What came of one execution.
 *
 * @param reschedules the plans after the first
 * @param uselessReschedules those that were no better than the plan in force
 * @param tasksMoved how often a task was given another resource
 * @param planningSeconds the real time that the policy took, which the simulation does not wait for
 */
public record Run(
    List<Attempt> attempts,
    double makespan,
    int reschedules,
    int uselessReschedules,
    long tasksMoved,
    double planningSeconds) {}
