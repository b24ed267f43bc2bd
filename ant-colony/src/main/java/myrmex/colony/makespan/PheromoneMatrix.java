package myrmex.colony.makespan;

import java.util.List;
import myrmex.colony.Mechanism;

/**
 * The pheromone on each pair, from 0 to 1: roughly the share of good schedules that use it. Ants
 * run side by side, so their updates are applied after the generation, best ant first.
 */
record PheromoneMatrix(ConstructionGraph graph, float[] level) {
  private static final float EVAPORATION = 0.3f;

  /** How far a whole generation's local updates move the pheromone, and toward what level. */
  private static final float LOCAL_RATE = 0.1f;

  private static final float BASE_LEVEL = 0.02f;

  /** What a backward ant deposits if its schedule is as good as the best. */
  private static final float BACKWARD_DEPOSIT = 0.1f;

  /**
   * The initial pheromone favours pairs of small reduced cost. With seeding it is also divided by
   * the time at which the task would finish there, given the seed schedule's machines and
   * completion times.
   */
  static float[] initial(ConstructionGraph graph, double[] completion, int[] seedMachine) {
    int[] first = graph.first();
    int[] machine = graph.machine();
    int[] time = graph.time();

    float[] level = new float[machine.length];
    for (int task = 0; task < seedMachine.length; task++) {
      float total = 0;
      for (int pair = first[task]; pair < first[task + 1]; pair++) {
        double relativeCost = graph.reducedCost()[pair] / (2 * graph.typicalCost() + 1);
        double finish = 1;
        if (graph.uses(Mechanism.SEEDING)) {
          finish +=
              completion[machine[pair]] + (machine[pair] == seedMachine[task] ? 0 : time[pair]);
        }
        level[pair] = (float) (StrictMath.exp(-Math.min(relativeCost, 40)) / finish);
        total += level[pair];
      }
      for (int pair = first[task]; pair < first[task + 1]; pair++) {
        level[pair] /= total;
      }
    }
    return level;
  }

  /** Moves each pair's level toward the share of the elite that uses it. */
  void globalUpdate(List<ScoredSchedule> elite) {

    for (int pair = 0; pair < level.length; pair++) {
      // The floor keeps the levels out of the subnormal floats, which are very slow.
      level[pair] = Math.max(1e-9f, level[pair] * (1 - EVAPORATION));
    }
    for (ScoredSchedule schedule : elite) {
      for (int pair : schedule.choice()) {
        level[pair] = Math.min(1, level[pair] + EVAPORATION / elite.size());
      }
    }
  }

  /**
   * Moves each pair that an ant used toward the base level, which lowers a much used pair and
   * raises a new one. The task's pairs on neighbouring machines move too, by their closeness.
   */
  void localUpdate(ScoredSchedule schedule, float share) {
    float rate = share * LOCAL_RATE;

    boolean spreads = graph.uses(Mechanism.NEIGHBOURS);
    int[] first = graph.first();
    int[] machine = graph.machine();
    int[] choice = schedule.choice();
    for (int task = 0; task < choice.length; task++) {
      int used = choice[task];
      level[used] += rate * (BASE_LEVEL - level[used]);
      for (int pair = first[task]; spreads && pair < first[task + 1]; pair++) {
        if (pair != used) {
          float closeness = graph.neighbours().closeness(machine[used], machine[pair]);
          level[pair] += rate * closeness * (BASE_LEVEL - level[pair]);
        }
      }
    }
  }

  /**
   * A backward ant raises its pairs to a level in proportion to its schedule's quality, and lowers
   * none.
   */
  void depositWhereHigher(ScoredSchedule schedule, long bestScore) {
    double quality =
        (Math.max(0, bestScore - graph.objective().bound()) + 1.0)
            / (Math.max(0, schedule.score() - graph.objective().bound()) + 1.0);
    float deposit = (float) (BACKWARD_DEPOSIT * quality);
    for (int pair : schedule.choice()) {
      level[pair] = Math.max(level[pair], deposit);
    }
  }
}
