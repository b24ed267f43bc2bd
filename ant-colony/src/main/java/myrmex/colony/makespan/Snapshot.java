package myrmex.colony.makespan;

import java.util.List;
import myrmex.colony.LowerBound;
import myrmex.colony.search.Progress;
import org.jspecify.annotations.Nullable;

/**
 * A search after a round, in terms of the problem's own tasks and machines. It does not depend on
 * the {@link ConstructionGraph}, so a later release can continue from it.
 *
 * @param forCost whether the objective was the cost, and not the makespan
 * @param start each task's machine in the schedule that the search started from
 * @param bound on the makespan; null in a checkpoint of format version 1
 */
public record Snapshot(
    boolean forCost,
    int[] start,
    int[] best,
    Progress progress,
    Memory memory,
    @Nullable LowerBound bound) {
  /**
   * A {@link ColonyState}, with the pheromone as triples of task, machine and level.
   *
   * @param elite best first
   * @param taskPrices empty where ants anneal
   */
  public record Memory(
      List<int[]> elite,
      int[] task,
      int[] machine,
      float[] pheromone,
      AdaptiveParameters parameters,
      int[] taskPrices) {}
}
