package myrmex.core.task;

/**
 * How many tasks to run, and what they need.
 *
 * @param name for progress lines, and for the cluster's list of jobs
 * @param allAtOnce whether they share a deadline, so that none may wait for another to end
 * @param heapBytes what each task holds besides the runtime itself
 * @param trainsNetwork whether each needs ND4J's memory outside the heap
 */
public record TaskGroup(
    String name, int count, boolean allAtOnce, long heapBytes, boolean trainsNetwork) {
  /** Small tasks that may take turns. */
  public static TaskGroup of(String name, int count) {
    return new TaskGroup(name, count, false, 0, false);
  }

  /** Tasks that each train a network. */
  public static TaskGroup training(String name, int count) {
    return new TaskGroup(name, count, false, 0, true);
  }

  /** Tasks that each search a problem of this size. */
  public static TaskGroup searching(String name, int count, boolean timed, long heapBytes) {
    return new TaskGroup(name, count, timed, heapBytes, false);
  }
}
