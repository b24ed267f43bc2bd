package myrmex.colony.bound;

/**
 * What one worker knows of the optimum, which lies from {@link #lower} to {@link #upper}, and its
 * share of the budget. Other workers may narrow it, but only during {@link #spend}.
 */
public interface Bracket {
  /** No schedule has a smaller makespan. */
  long lower();

  /** The makespan of {@link #best}. */
  long upper();

  /** Each task's machine in the best schedule so far. It must not be changed. */
  int[] best();

  /**
   * Books work, in units of about a nanosecond, counted from operations and never from a clock.
   *
   * @return false from the moment that the budget is spent or the bracket is narrow enough
   */
  boolean spend(long work);

  /** Offers a schedule, which is copied and is kept if it is the best. */
  void offer(int[] machineOf);

  /** A complete search has found no schedule with a makespan of {@code trial} or less. */
  void excludeBySearch(long trial);

  /**
   * These prices, one for each task, prove that no schedule has a makespan of {@code trial} or
   * less: their sum exceeds what all machines together can collect in that time, if each takes the
   * most valuable set of tasks that fits it. They are from 0 to 2^40, and are copied.
   */
  void excludeByPrices(long trial, long[] taskPrices);
}
