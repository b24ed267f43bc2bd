package myrmex.grid.execution;

import java.util.List;
import myrmex.grid.check.Attempt;

/**
 * The result of one execution.
 *
 * @param reschedules the plans after the first
 * @param uselessReschedules those that were no better than the current plan
 * @param tasksMoved how often a task was given another resource
 * @param planningSeconds the real time that the policy took; planning takes no simulated time
 */
public record ExecutionResult(
    List<Attempt> attempts,
    double makespan,
    int reschedules,
    int uselessReschedules,
    long tasksMoved,
    double planningSeconds) {}
