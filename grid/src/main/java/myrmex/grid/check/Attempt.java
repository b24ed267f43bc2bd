package myrmex.grid.check;

/**
 * One attempt to run a task.
 *
 * @param assigned when it was assigned to this resource; its inputs are not sent earlier
 * @param finished false if its resource left first
 */
public record Attempt(
    int task, int resource, double assigned, double start, double end, boolean finished) {}
