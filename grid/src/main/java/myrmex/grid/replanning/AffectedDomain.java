package myrmex.grid.replanning;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import myrmex.grid.dag.Dag;
import myrmex.grid.execution.Situation;

/** Part 4: the waiting tasks that are placed anew. */
final class AffectedDomain {
  private AffectedDomain() {}

  /** The waiting tasks that the changes reach, together with those that were left for later. */
  static BitSet of(Drift drift, int[] usable, BitSet leftForLater) {
    BitSet point = point(drift, usable);
    point.or(drift.situation().waiting(leftForLater::get));
    return connected(withDelayed(point, drift), drift);
  }

  /** The tasks that cannot be ready by the horizon, neither as planned nor as it looks now. */
  static BitSet readyAfter(double horizon, Drift drift) {
    Dag dag = drift.situation().dag();
    return withResource(
        drift,
        task ->
            Arrays.stream(dag.parents(task))
                .anyMatch(
                    parent ->
                        Math.min(drift.then().end()[parent], drift.now().end()[parent]) > horizon));
  }

  /** The tasks that were planned to end after the horizon. */
  static BitSet endingAfter(double horizon, Drift drift) {
    return withResource(drift, task -> drift.then().end()[task] > horizon);
  }

  private static BitSet withResource(Drift drift, IntPredicate test) {
    Situation situation = drift.situation();
    return situation.waiting(
        task -> situation.resourceOf(task) != Situation.NONE && test.test(task));
  }

  /** The tasks on a resource that has changed, and those that one which has gained could help. */
  static BitSet point(Drift drift, int[] usable) {
    Situation situation = drift.situation();
    int[] faster = Arrays.stream(usable).filter(resource -> drift.gainOf(resource) > 0).toArray();
    return situation.waiting(
        task ->
            situation.resourceOf(task) == Situation.NONE
                || drift.hasChanged(situation.resourceOf(task))
                || Arrays.stream(faster).anyMatch(resource -> drift.couldGain(task, resource)));
  }

  /**
   * Adds the successors that start later than planned, after these tasks or after a running one.
   */
  static BitSet withDelayed(BitSet tasks, Drift drift) {
    Situation situation = drift.situation();
    BitSet grown = (BitSet) tasks.clone();
    for (int task : situation.dag().order()) {
      boolean running = !situation.isWaiting(task) && !situation.isFinished(task);
      if (grown.get(task) || (running && drift.hasChanged(situation.resourceOf(task)))) {
        for (int child : situation.dag().children(task)) {
          if (drift.now().start()[child] > drift.then().start()[child]) {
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
  static BitSet connected(BitSet tasks, Drift drift) {
    Situation situation = drift.situation();
    BitSet shared = new BitSet();
    tasks.stream()
        .map(situation::resourceOf)
        .filter(resource -> resource != Situation.NONE)
        .forEach(shared::set);
    BitSet grown = withResource(drift, task -> shared.get(situation.resourceOf(task)));
    grown.or(tasks);
    Dag dag = situation.dag();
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
