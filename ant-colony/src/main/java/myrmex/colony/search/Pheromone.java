package myrmex.colony.search;

/**
 * The rules by which a colony changes its pheromone. A level belongs to one choice of an ant, and
 * runs from 0 to 1: it is roughly the share of good solutions that make the choice.
 */
public final class Pheromone {
  /** The level toward which ants move what they use. */
  public static final float BASE_LEVEL = 0.02f;

  private static final float EVAPORATION = 0.3f;

  /** How far a whole generation's local updates move a level. */
  private static final float LOCAL_RATE = 0.1f;

  /** What a backward ant deposits if its solution is as good as the best. */
  private static final float BACKWARD_DEPOSIT = 0.1f;

  private Pheromone() {}

  /** The first half of the global update. */
  public static void evaporate(float[] level) {
    for (int choice = 0; choice < level.length; choice++) {
      // The floor keeps the levels out of the subnormal floats, which are very slow.
      level[choice] = Math.max(1e-9f, level[choice] * (1 - EVAPORATION));
    }
  }

  /** The second half, for a choice of one of so many good solutions. */
  public static float reinforced(float level, int solutions) {
    return Math.min(1, level + EVAPORATION / solutions);
  }

  /**
   * The local update, which lowers a much used choice and raises a new one.
   *
   * @param share the ant's part of its generation
   * @param closeness 1 for the choice that it made, and less for a neighbour of that
   */
  public static float visited(float level, float share, float closeness) {
    return level + share * LOCAL_RATE * closeness * (BASE_LEVEL - level);
  }

  /** A backward ant raises a level in proportion to its solution's quality, and lowers none. */
  public static float raised(float level, double quality) {
    return Math.max(level, (float) (BACKWARD_DEPOSIT * quality));
  }
}
