package myrmex.gpu.ant;

import java.util.Arrays;
import java.util.Comparator;

/**
 * The result of one ant.
 *
 * @param number the ant's place in its generation
 * @param score the objective; lower is better
 * @param choice the pair that each task takes, or the host of each series
 * @param prices each task's at the end of an auction; otherwise empty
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
