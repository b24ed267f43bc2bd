package myrmex.grid.replanning;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import myrmex.core.dag.Dag;
import myrmex.grid.execution.ExecutionState;

/** Part 4 of G-DERM: selects the waiting tasks to reschedule. */
final class AffectedDomain {
  private AffectedDomain() {}

  /** The waiting tasks that the changes affect, and those that were deferred earlier. */
  static BitSet of(PlanDeviation deviation, int[] usable, BitSet deferred) {
    BitSet point = point(deviation, usable);
    point.or(deviation.state().waiting(deferred::get));
    return connected(withDelayed(point, deviation), deviation);
  }

  /** The tasks that cannot be ready by the horizon, neither as planned nor as it looks now. */
  static BitSet readyAfter(double horizon, PlanDeviation deviation) {
    Dag dag = deviation.state().dag();
    return withResource(
        deviation,
        task ->
            Arrays.stream(dag.parents(task))
                .anyMatch(
                    parent ->
                        Math.min(
                                deviation.planned().end()[parent],
                                deviation.current().end()[parent])
                            > horizon));
  }

  /** The tasks that were planned to end after the horizon. */
  static BitSet endingAfter(double horizon, PlanDeviation deviation) {
    return withResource(deviation, task -> deviation.planned().end()[task] > horizon);
  }

  private static BitSet withResource(PlanDeviation deviation, IntPredicate test) {
    ExecutionState state = deviation.state();
    return state.waiting(task -> state.resourceOf(task) != ExecutionState.NONE && test.test(task));
  }

  /**
   * The directly affected tasks: those on a changed resource, and those that could end sooner on
   * one that has become faster.
   */
  static BitSet point(PlanDeviation deviation, int[] usable) {
    ExecutionState state = deviation.state();
    int[] faster =
        Arrays.stream(usable).filter(resource -> deviation.gainOf(resource) > 0).toArray();
    return state.waiting(
        task ->
            state.resourceOf(task) == ExecutionState.NONE
                || deviation.hasChanged(state.resourceOf(task))
                || Arrays.stream(faster).anyMatch(resource -> deviation.couldGain(task, resource)));
  }

  /**
   * Adds the successors that start later than planned, after these tasks or after a running one.
   */
  static BitSet withDelayed(BitSet tasks, PlanDeviation deviation) {
    ExecutionState state = deviation.state();
    BitSet grown = (BitSet) tasks.clone();
    for (int task : state.dag().order()) {
      boolean running = !state.isWaiting(task) && !state.isFinished(task);
      if (grown.get(task) || (running && deviation.hasChanged(state.resourceOf(task)))) {
        for (int child : state.dag().children(task)) {
          if (deviation.current().start()[child] > deviation.planned().start()[child]) {
            grown.set(child);
          }
        }
      }
    }
    return grown;
  }

  /**
   * Adds the tasks that wait for the same resources as these, and then those on a path between two.
   */
  static BitSet connected(BitSet tasks, PlanDeviation deviation) {
    ExecutionState state = deviation.state();
    BitSet shared = new BitSet();
    tasks.stream()
        .map(state::resourceOf)
        .filter(resource -> resource != ExecutionState.NONE)
        .forEach(shared::set);
    BitSet grown = withResource(deviation, task -> shared.get(state.resourceOf(task)));
    grown.or(tasks);
    Dag dag = state.dag();
    BitSet below = (BitSet) grown.clone();
    BitSet above = (BitSet) grown.clone();
    for (int position = 0; position < dag.size(); position++) {
      spread(below, dag.order()[position], dag::children);
      spread(above, dag.order()[dag.size() - 1 - position], dag::parents);
    }
    below.and(above);
    return below;
  }

  private static void spread(BitSet reached, int task, IntFunction<int[]> next) {
    if (reached.get(task)) {
      for (int other : next.apply(task)) {
        reached.set(other);
      }
    }
  }
}
