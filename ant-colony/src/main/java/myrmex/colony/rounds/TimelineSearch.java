package myrmex.colony.rounds;

import java.io.IOException;
import java.util.Optional;
import myrmex.colony.Budget;
import myrmex.colony.Workload;
import myrmex.colony.search.Progress;
import myrmex.colony.search.Round;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Standing;
import myrmex.core.search.Checkpoints;
import myrmex.core.search.IterativeSearch;
import myrmex.core.search.SearchState;
import myrmex.core.search.Termination;
import myrmex.core.task.IndexedTask;
import myrmex.core.task.TaskGroup;
import myrmex.core.task.TaskRunner;

/**
 * The rounds of any {@link Colony}. Every island starts a round from the same standing.
 *
 * @param gap the proven gap at which the search ends
 * @param first what the search starts or resumes with
 */
public record TimelineSearch(
    Workload workload,
    Colony colony,
    Budget budget,
    long seed,
    double gap,
    TaskRunner runner,
    State first)
    implements IterativeSearch<TimelineSearch.State> {
  /** A gap this small is only rounding. */
  public static final double ROUNDING = 1e-9;

  /** Where the search stands between two rounds. */
  public record State(Standing standing, Progress progress) implements SearchState {
    @Override
    public int rounds() {
      return progress.rounds();
    }

    @Override
    public double seconds() {
      return progress.seconds();
    }
  }

  private record IslandTask(Colony colony, Standing from, Round round, double goodEnough)
      implements IndexedTask<Pool.Island> {
    @Override
    public Pool.Island run(int index, int cores) throws InterruptedException {
      long began = System.currentTimeMillis();
      Colony.Findings found = colony.improve(from, round, index, cores, goodEnough);
      return new Pool.Island(found, began, System.currentTimeMillis());
    }
  }

  /** Searches until the budget is spent or the gap is proven. */
  public State solve(Checkpoints<State> checkpoints) throws IOException, InterruptedException {
    return run(
        new Termination(budget.rounds(), budget.isTimed() ? budget.time() : null), checkpoints);
  }

  @Override
  public State start(Optional<State> checkpoint) {
    return checkpoint.orElse(first);
  }

  @Override
  public boolean isFinished(State state) {
    return state.standing.value() <= goodEnough(state);
  }

  private double goodEnough(State state) {
    return state.standing.bound().value() * (1 + Math.max(ROUNDING, gap));
  }

  @Override
  public State round(State state, long nanos) throws IOException, InterruptedException {
    Pool pool = new Pool(workload, state.standing);
    runner.run(
        TaskGroup.searching(
            "schedule, round " + (state.rounds() + 1),
            budget.islands(),
            budget.isTimed(),
            colony.heapBytes()),
        new IslandTask(
            colony,
            state.standing,
            Round.of(budget, seed, state.rounds(), nanos),
            goodEnough(state)),
        pool::add);
    return new State(pool.standing(), pool.progressAfter(state.progress));
  }
}
