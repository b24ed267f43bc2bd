package myrmex.grid.execution;

/**
 * Where each task runs, and when it is expected to. The arrays go by task, and must not be changed.
 *
 * @param order the waiting tasks, each after its parents. A resource takes its own in this order.
 */
public record Plan(int[] resource, int[] order, double[] start, double[] end, double makespan) {}
