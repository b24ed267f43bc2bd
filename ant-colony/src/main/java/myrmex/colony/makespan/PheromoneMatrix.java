package myrmex.colony.makespan;

import java.util.List;
import myrmex.colony.Mechanism;
import myrmex.colony.search.Pheromone;

/**
 * The pheromone on each pair, from 0 to 1: roughly the share of good schedules that use it. Ants
 * run side by side, so their updates are applied after the generation, best ant first.
 */
record PheromoneMatrix(ConstructionGraph graph, float[] level) {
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
    Pheromone.evaporate(level);
    for (ScoredSchedule schedule : elite) {
      for (int pair : schedule.choice()) {
        level[pair] = Pheromone.reinforced(level[pair], elite.size());
      }
    }
  }

  /**
   * Moves each pair that an ant used toward the base level, which lowers a much used pair and
   * raises a new one. The task's pairs on neighbouring machines move too, by their closeness.
   */
  void localUpdate(ScoredSchedule schedule, float share) {
    boolean spreads = graph.uses(Mechanism.NEIGHBOURS);
    int[] first = graph.first();
    int[] machine = graph.machine();
    int[] choice = schedule.choice();
    for (int task = 0; task < choice.length; task++) {
      int used = choice[task];
      level[used] = Pheromone.visited(level[used], share, 1);
      for (int pair = first[task]; spreads && pair < first[task + 1]; pair++) {
        if (pair != used) {
          float closeness = graph.neighbours().closeness(machine[used], machine[pair]);
          level[pair] = Pheromone.visited(level[pair], share, closeness);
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
    for (int pair : schedule.choice()) {
      level[pair] = Pheromone.raised(level[pair], quality);
    }
  }
}
