package myrmex.colony.arrival;

import java.util.Arrays;
import java.util.SplittableRandom;
import myrmex.colony.Mechanism;
import myrmex.colony.search.Pheromone;
import myrmex.colony.timeline.Tactics;

/** The pheromone on the settings of a dispatching {@link Rule}: a level for each of their steps. */
final class Trails {
  private static final int STEPS = Rule.STEPS;

  /** An ant takes the strongest step of all but about so many settings. */
  private static final double DRAWS = 4;

  private static final float CLOSENESS = 0.5f;

  private final Tactics tactics;
  private final float[] level;

  Trails(Tactics tactics, float[] level) {
    this.tactics = tactics;
    this.level = level.clone();
  }

  /** With seeding, the trails lead to Min-min's order. Without, they are even. */
  static float[] first(Tactics tactics) {
    float[] level = new float[Rule.SETTINGS * STEPS];
    Arrays.fill(level, Pheromone.BASE_LEVEL);
    for (int setting = 0; tactics.uses(Mechanism.SEEDING) && setting < Rule.SETTINGS; setting++) {
      level[setting * STEPS + Rule.USUAL] = Pheromone.reinforced(Pheromone.BASE_LEVEL, 1);
    }
    return level;
  }

  /** The strongest step of each setting. Of equal ones, any. */
  int[] strongest(SplittableRandom random) {
    int[] steps = new int[Rule.SETTINGS];
    for (int setting = 0; setting < steps.length; setting++) {
      steps[setting] = random.nextInt(STEPS);
      for (int step = 0; step < STEPS; step++) {
        if (level[setting * STEPS + step] > level[setting * STEPS + steps[setting]]) {
          steps[setting] = step;
        }
      }
    }
    return steps;
  }

  /** One ant's steps, and its local update. */
  int[] walk(SplittableRandom random) {
    int[] steps = strongest(random);
    int surely = random.nextInt(steps.length);
    for (int setting = 0; setting < steps.length; setting++) {
      if (setting == surely || random.nextDouble() * steps.length < DRAWS - 1) {
        steps[setting] = drawOther(setting, steps[setting], random);
        spread(setting, steps[setting], (at, near) -> Pheromone.visited(at, 1, near));
      }
    }
    return steps;
  }

  private int drawOther(int setting, int strongest, SplittableRandom random) {
    double total = 0;
    int drawn = strongest;
    for (int step = 0; step < STEPS; step++) {
      double weight = step == strongest ? 0 : level[setting * STEPS + step] + Pheromone.BASE_LEVEL;
      total += weight;
      drawn = random.nextDouble() * total < weight ? step : drawn;
    }
    return drawn;
  }

  /** The global update, for the best rule so far. */
  void reinforce(int[] steps) {
    Pheromone.evaporate(level);
    for (int setting = 0; setting < steps.length; setting++) {
      spread(
          setting,
          steps[setting],
          (at, near) -> Pheromone.reinforced(at, near == 1 ? 1 : NEIGHBOURS_PART));
    }
  }

  /** A neighbour gets one part in so many of a deposit. */
  private static final int NEIGHBOURS_PART = 6;

  @FunctionalInterface
  private interface Update {
    float of(float level, float closeness);
  }

  private void spread(int setting, int step, Update update) {
    int reach = tactics.uses(Mechanism.NEIGHBOURS) ? 1 : 0;
    for (int near = Math.max(0, step - reach); near <= Math.min(STEPS - 1, step + reach); near++) {
      int choice = setting * STEPS + near;
      level[choice] = update.of(level[choice], near == step ? 1 : CLOSENESS);
    }
  }

  float[] levels() {
    return level.clone();
  }
}
