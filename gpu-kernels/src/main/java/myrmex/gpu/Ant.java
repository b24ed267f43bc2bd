package myrmex.gpu;

import java.util.Comparator;

/**
 * What one ant brought home.
 *
 * @param number the ant's place in its generation
 * @param score what {@link Generation.Market} says is to be made small
 * @param choice the pair that each task takes
 */
public record Ant(int number, long score, int[] choice) {
  static final Comparator<Ant> BEST_FIRST =
      Comparator.comparingLong(Ant::score).thenComparingInt(Ant::number);
}
