package myrmex.gpu.ant;

import java.util.Arrays;
import java.util.Comparator;
import myrmex.gpu.makespan.Auction;
import myrmex.gpu.makespan.Generation;

/**
 * What one ant brought home.
 *
 * @param number the ant's place in its generation
 * @param score what {@link Generation.Market} says is to be made small
 * @param choice the pair that each task takes
 * @param prices each task's at the end of an {@link Auction}; empty after annealing
 */
public record Ant(int number, long score, int[] choice, int[] prices) {
  public Ant(int number, long score, int[] choice) {
    this(number, score, choice, new int[0]);
  }

  /** A kernel returns one row for each ant: the choices of so many tasks, and then any prices. */
  public Ant split(int tasks) {
    return new Ant(
        number,
        score,
        Arrays.copyOf(choice, tasks),
        Arrays.copyOfRange(choice, tasks, choice.length));
  }

  public static final Comparator<Ant> BEST_FIRST =
      Comparator.comparingLong(Ant::score).thenComparingInt(Ant::number);
}
