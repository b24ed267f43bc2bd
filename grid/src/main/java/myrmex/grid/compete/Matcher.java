package myrmex.grid.compete;

/** Assigns ready tasks to the elements that a scheduler believes to be free. */
interface Matcher {
  /**
   * The seconds that a task of the batch would need on one of the free elements, times its branch
   * weight.
   */
  @FunctionalInterface
  interface Cost {
    double of(int task, int element);
  }

  /** The most tasks that it matches at once. */
  int batch();

  /**
   * The time to match so many tasks, in units of the time to evaluate one task on every element.
   */
  double effort(int tasks);

  /** A different element for each task. There are at least as many elements as tasks. */
  int[] match(int tasks, int elements, Cost cost);
}
