package myrmex.grid.compete;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import myrmex.core.dag.Dag;
import myrmex.grid.check.Attempt;

/** A workflow that arrives without notice, and what has happened to its tasks. */
final class Request {
  final int number;
  final Dag dag;
  final double arrival;
  final double[] branchWeights;
  final int[] elementOf;
  final List<Attempt> attempts = new ArrayList<>();
  private final int[] unfinishedParents;
  private int unfinished;

  Request(int number, Dag dag, double arrival) {
    this.number = number;
    this.dag = dag;
    this.arrival = arrival;
    branchWeights = branchWeightsOf(dag);
    elementOf = new int[dag.size()];
    unfinished = dag.size();
    unfinishedParents =
        IntStream.range(0, unfinished).map(task -> dag.parents(task).length).toArray();
  }

  /** A task's own work, and that on the heaviest branch below it. */
  static double[] branchWeightsOf(Dag dag) {
    double[] weights = new double[dag.size()];
    for (int position = dag.size() - 1; position >= 0; position--) {
      int task = dag.order()[position];
      weights[task] += dag.work(task, 0);
      for (int parent : dag.parents(task)) {
        weights[parent] = Math.max(weights[parent], weights[task]);
      }
    }
    return weights;
  }

  IntStream firstTasks() {
    return IntStream.range(0, dag.size()).filter(task -> dag.parents(task).length == 0);
  }

  /** Tells the sink which tasks are ready now, and returns whether the request is done. */
  boolean finish(int task, IntConsumer ready) {
    for (int child : dag.children(task)) {
      if (--unfinishedParents[child] == 0) {
        ready.accept(child);
      }
    }
    return --unfinished == 0;
  }
}
