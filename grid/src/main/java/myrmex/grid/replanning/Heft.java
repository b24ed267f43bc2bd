package myrmex.grid.replanning;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import myrmex.core.dag.Dag;
import myrmex.grid.execution.ExecutionState;
import myrmex.grid.execution.Plan;
import myrmex.grid.execution.TimeEstimator;

/**
 * HEFT (Topcuoglu, Hariri and Wu, 2002), from any moment of an execution. Finished and running
 * tasks stay fixed, and data that has been sent is not sent again.
 */
public final class Heft {
  private final TimeEstimator estimator;
  private final ExecutionState state;
  private final int[] usable;
  private final int[] byRank;

  /** Tasks are assigned only to the {@code usable} resources. */
  Heft(TimeEstimator estimator, int[] usable) {
    this.estimator = estimator;
    this.state = estimator.state();
    this.usable = usable;
    double[] rank = upwardRanks(state, usable);
    byRank = Arrays.stream(state.dag().order()).filter(state::isWaiting).toArray();
    // As floats, ranks that differ only by rounding are equal, and keep the order of the graph.
    IntArrays.stableSort(
        byRank, (one, other) -> Float.compare((float) rank[other], (float) rank[one]));
  }

  /** With every resource that is present, at the speed that it has now. */
  public Heft(ExecutionState state) {
    this(new TimeEstimator(state), state.present());
  }

  /**
   * For each waiting task, rank = mean run time + max over its children of (mean transfer time +
   * rank).
   */
  static double[] upwardRanks(ExecutionState state, int[] usable) {
    Dag dag = state.dag();
    double secondsPerByte = meanSecondsPerByte(state, usable);
    double[] rank = new double[dag.size()];
    for (int position = dag.size() - 1; position >= 0; position--) {
      int task = dag.order()[position];
      if (state.isWaiting(task)) {
        double seconds = 0;
        for (int resource : usable) {
          seconds += dag.work(task, resource) / state.speed(resource);
        }
        rank[task] += seconds / usable.length;
        int[] parents = dag.parents(task);
        for (int i = 0; i < parents.length; i++) {
          rank[parents[i]] =
              Math.max(rank[parents[i]], rank[task] + dag.dataIn(task)[i] * secondsPerByte);
        }
      }
    }
    return rank;
  }

  /**
   * The mean over all pairs of resources. A pair has the lower bandwidth, so the i-th lowest of n
   * counts n − 1 − i times.
   */
  private static double meanSecondsPerByte(ExecutionState state, int[] usable) {
    double[] links = Arrays.stream(usable).mapToDouble(state::bandwidth).sorted().toArray();
    double pairs = Math.max(1, links.length * (links.length - 1) / 2.0);
    return IntStream.range(0, links.length)
            .mapToDouble(i -> (links.length - 1 - i) / links[i])
            .sum()
        / pairs;
  }

  TimeEstimator estimator() {
    return estimator;
  }

  int[] usable() {
    return usable;
  }

  /** Reassigns every waiting task. */
  public Plan plan() {
    return plan(state.waiting(task -> true));
  }

  /** Reassigns these tasks. The others keep their resource, and only their times change. */
  Plan plan(BitSet domain) {
    int[] placement = estimator.placement();
    domain.stream().forEach(task -> placement[task] = ExecutionState.NONE);
    return complete(placement);
  }

  /**
   * Schedules the tasks in order of rank. One without a resource gets that with the earliest finish
   * time.
   */
  Plan complete(int[] placement) {
    return complete(placement, byRank);
  }

  /** Likewise, in the order of a list that has each waiting task after its parents. */
  Plan complete(int[] placement, int[] list) {
    IdleSlots[] idle = new IdleSlots[state.resources()];
    Arrays.setAll(idle, resource -> new IdleSlots(estimator, resource));
    double[] start = new double[placement.length];
    double[] end = estimator.fixedEnds();
    for (int task : list) {
      end[task] = Double.POSITIVE_INFINITY;
      for (int resource :
          placement[task] == ExecutionState.NONE ? usable : new int[] {placement[task]}) {
        double ready = state.inputsArrival(task, resource, placement, end);
        if (estimator.end(task, resource, ready) < end[task]) {
          double begin = idle[resource].earliestStart(task, ready);
          double finish = estimator.end(task, resource, begin);
          if (finish < end[task]) {
            placement[task] = resource;
            start[task] = begin;
            end[task] = finish;
          }
        }
      }
      idle[placement[task]].take(start[task], end[task]);
    }
    int[] order = list.clone();
    IntArrays.stableSort(
        order,
        (one, other) ->
            start[one] != start[other]
                ? Double.compare(start[one], start[other])
                : Double.compare(end[one], end[other]));
    return new Plan(placement, order, start, end, Arrays.stream(end).max().orElseThrow());
  }
}
