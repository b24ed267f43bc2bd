package myrmex.colony;

import java.util.List;
import myrmex.gpu.ant.Ant;

/**
 * The pheromone on each pair, from 0 to 1: roughly the share of good schedules that use it. Ants
 * run side by side, so their updates are applied once the generation is home, best ant first.
 */
final class Trails {
  private static final float EVAPORATION = 0.3f;

  /** How far a whole generation's local updates move a trail, and toward what level. */
  private static final float WEAR = 0.1f;

  private static final float MODEST = 0.02f;

  /** The level that a backward ant carries if its schedule is as good as the best. */
  private static final float CARRIED = 0.1f;

  private final Terrain terrain;
  private final int[] first;
  private final int[] machine;
  private final float[] level;

  Trails(Terrain terrain, float[] level) {
    this.terrain = terrain;
    this.first = terrain.pairs.first();
    this.machine = terrain.pairs.machine();
    this.level = level;
  }

  /**
   * The first trails favour pairs of small reduced cost. With seeding they also favour those on
   * which the task would finish early, given the seed's machine for each task and its completion
   * times.
   */
  static float[] initial(Terrain terrain, double[] completion, int[] seedMachine) {
    int[] first = terrain.pairs.first();
    int[] machine = terrain.pairs.machine();
    int[] time = terrain.pairs.time();

    float[] level = new float[machine.length];
    for (int task = 0; task < seedMachine.length; task++) {
      float total = 0;
      for (int pair = first[task]; pair < first[task + 1]; pair++) {
        double dearness = terrain.reducedCost[pair] / (2 * terrain.typicalCost + 1);
        double finish = 1;
        if (terrain.uses(Mechanism.SEEDING)) {
          finish +=
              completion[machine[pair]] + (machine[pair] == seedMachine[task] ? 0 : time[pair]);
        }
        level[pair] = (float) (StrictMath.exp(-Math.min(dearness, 40)) / finish);
        total += level[pair];
      }
      for (int pair = first[task]; pair < first[task + 1]; pair++) {
        level[pair] /= total;
      }
    }
    return level;
  }

  float[] levels() {
    return level;
  }

  /** The global update: all trails move toward the share of the elite that uses them. */
  void reinforce(List<Ant> elite) {

    for (int pair = 0; pair < level.length; pair++) {
      // The floor keeps the trails out of the subnormal floats, which are very slow.
      level[pair] = Math.max(1e-9f, level[pair] * (1 - EVAPORATION));
    }
    for (Ant ant : elite) {
      for (int pair : ant.choice()) {
        level[pair] = Math.min(1, level[pair] + EVAPORATION / elite.size());
      }
    }
  }

  /**
   * The local update moves each trail that an ant used toward a modest level, which wears down a
   * beaten path and marks a new one. The task's trails on neighbouring machines move too.
   */
  void wear(Ant ant, float share) {
    float rate = share * WEAR;

    boolean spreads = terrain.uses(Mechanism.NEIGHBOURS);
    int[] choice = ant.choice();
    for (int task = 0; task < choice.length; task++) {
      int used = choice[task];
      level[used] += rate * (MODEST - level[used]);
      for (int pair = first[task]; spreads && pair < first[task + 1]; pair++) {
        if (pair != used) {
          float closeness = terrain.neighbours.closeness(machine[used], machine[pair]);
          level[pair] += rate * closeness * (MODEST - level[pair]);
        }
      }
    }
  }

  /** What a backward ant carries home is deposited only where it beats the trail already there. */
  void depositWhereHigher(Ant ant, long bestScore) {
    double quality =
        (Math.max(0, bestScore - terrain.aim.bound()) + 1.0)
            / (Math.max(0, ant.score() - terrain.aim.bound()) + 1.0);
    float carried = (float) (CARRIED * quality);
    for (int pair : ant.choice()) {
      level[pair] = Math.max(level[pair], carried);
    }
  }
}
