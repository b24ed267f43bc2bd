package myrmex.gpu.makespan;

/**
 * A local search in which machines bid for tasks. The ant sets itself a trial makespan. In a sweep,
 * each machine takes the most valuable set of tasks that fits the trial, where a task is worth its
 * price plus a bonus if no other machine holds it, and less that bonus if one does. Then the price
 * of a task that none holds rises, and that of one that several hold falls. Once every task is
 * held, the ant has a schedule, and lowers its trial.
 *
 * <p>This is the alternating direction method of multipliers, with a knapsack for each machine.
 *
 * @param price each task's at the start, from 1 to {@link #HIGHEST_PRICE}
 * @param trailBias what each pair's trail adds to the task's worth there, up to {@link
 *     #HIGHEST_BONUS}
 * @param steps how much work each ant does; a step takes about as long as one of annealing
 * @param trials the makespans that ants try for
 * @param bonus how the bonus moves
 */
public record Auction(int[] price, int[] trailBias, long steps, Trials trials, Bonus bonus)
    implements Generation.LocalSearch {
  public static final int HIGHEST_PRICE = 1 << 23;
  public static final int HIGHEST_BONUS = 1 << 21;

  /**
   * The first two are multiples of {@code unit}, from 0 and below {@link Pairs#LONGEST_TIME}. An
   * ant that meets no trial returns its last sets instead, with each task that is left over where
   * it ends soonest, so that the next generation can go on from there.
   *
   * @param lowest an ant that reaches this makespan stops
   * @param highest no trial is higher, or as high as the ant's best makespan
   * @param unit what every time is a multiple of
   * @param ambition the fraction of the way down to {@code lowest} at which the first trial lies,
   *     at the most. Each ant draws its own, raises it after a success and cuts it after a failure.
   */
  public record Trials(long lowest, long highest, long unit, int ambition) {}

  /**
   * A small bonus lets the machines follow the prices, and a large one makes them agree. Each ant
   * starts at a random one from {@code low} to {@code high}. It grows to {@code high}, where the
   * trial has failed, and starts again at {@code low}. Both are from 1 to {@link #HIGHEST_BONUS},
   * times {@link Generation#ONE}.
   *
   * @param growth the fraction by which it grows after each sweep, at most a quarter
   * @param increment the fraction of it by which a price moves, at the most
   */
  public record Bonus(long low, long high, int growth, int increment) {}
}
