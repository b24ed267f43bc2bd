package myrmex.grid.check;

/**
 * One start of a task.
 *
 * @param assigned when it was given to this resource, before which its inputs cannot travel
 * @param finished false if its resource left first
 */
public record Attempt(
    int task, int resource, double assigned, double start, double end, boolean finished) {}
