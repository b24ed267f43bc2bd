package myrmex.gpu;

import java.util.Comparator;

/**
 * What one ant brought home.
 *
 * @param number the ant's place in its generation
 * @param choice the pair that each task takes
 */
public record Ant(int number, long makespan, int[] choice) {
  static final Comparator<Ant> BEST_FIRST =
      Comparator.comparingLong(Ant::makespan).thenComparingInt(Ant::number);
}
