package myrmex.colony.packing;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import myrmex.colony.Budget;
import myrmex.colony.search.Round;
import myrmex.core.search.IterativeSearch;
import myrmex.core.task.IndexedTask;
import myrmex.core.task.TaskGroup;
import myrmex.core.task.TaskRunner;

/**
 * Rounds of islands. After each round, all go on from the state with the best placement, and then
 * the least overload.
 */
record PackSearch(PackProblem problem, PackState greedy, Budget budget, long seed, TaskRunner tasks)
    implements IterativeSearch<PackState> {
  private static final int HEAP_BYTES_PER_WEIGHT = 24;

  private record IslandTask(PackProblem problem, PackState state, Round round)
      implements IndexedTask<PackState> {
    @Override
    public PackState run(int island, int cores) throws InterruptedException {
      return PackIsland.search(problem, state, round, island, cores);
    }
  }

  @Override
  public PackState start(Optional<PackState> checkpoint) {
    return checkpoint.orElse(greedy);
  }

  @Override
  public boolean isFinished(PackState state) {
    return state.attempt() == null
        && new AttemptPlanner(problem, state.best())
            .next(state.failedAt(), state.failures())
            .isEmpty();
  }

  @Override
  public PackState round(PackState state, long nanos) throws IOException, InterruptedException {

    Round round = Round.of(budget, seed, state.rounds(), nanos);
    long weights = (long) problem.weights().series() * problem.weights().dimensions();
    List<PackState> islands =
        tasks.map(
            TaskGroup.searching(
                "pack, round " + (state.rounds() + 1),
                budget.islands(),
                budget.isTimed(),
                weights * HEAP_BYTES_PER_WEIGHT),
            new IslandTask(problem, state, round));
    Comparator<PackState> order =
        Comparator.comparing(PackState::best, problem.placementOrder())
            .thenComparingLong(
                island -> island.attempt() == null ? Long.MAX_VALUE : island.attempt().overload());
    return Collections.min(islands, order)
        .afterRound(islands.stream().mapToDouble(PackState::seconds).max().orElseThrow());
  }
}
