package myrmex.colony.makespan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What a colony has learnt so far. Every island starts a round from the same one.
 *
 * @param elite the archive of the best schedules, best first
 * @param pheromone on each pair
 * @param taskPrices where the next auction starts; empty where ants anneal
 */
record ColonyState(
    List<ScoredSchedule> elite, float[] pheromone, int[] taskPrices, AdaptiveParameters parameters)
    implements Serializable {
  static final int ELITE_SIZE = 8;

  ScoredSchedule best() {
    return elite.get(0);
  }

  /** The best of both lists, each score once. Of two that tie, the newcomer stays. */
  static List<ScoredSchedule> select(List<ScoredSchedule> elite, List<ScoredSchedule> newcomers) {
    List<ScoredSchedule> all = new ArrayList<>(newcomers);
    all.addAll(elite);
    all.sort(Comparator.comparingLong(ScoredSchedule::score));
    List<ScoredSchedule> best = new ArrayList<>();
    for (ScoredSchedule next : all) {
      if (best.size() < ELITE_SIZE
          && (best.isEmpty() || next.score() != best.get(best.size() - 1).score())) {
        best.add(next);
      }
    }
    return List.copyOf(best);
  }

  /**
   * The best schedules of both, the weighted mean of their pheromone, and the rest from the better.
   */
  ColonyState merge(ColonyState other, float otherWeight) {
    float[] mean = new float[pheromone.length];
    for (int pair = 0; pair < mean.length; pair++) {
      mean[pair] = pheromone[pair] + otherWeight * (other.pheromone[pair] - pheromone[pair]);
    }
    ColonyState better = other.best().score() < best().score() ? other : this;
    return new ColonyState(select(elite, other.elite), mean, better.taskPrices, better.parameters);
  }
}
