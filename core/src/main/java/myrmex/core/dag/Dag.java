package myrmex.core.dag;

import java.io.Serializable;
import java.util.Arrays;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;

/**
 * Tasks, numbered from 0, and the data that flows between them. {@link DagBuilder} makes one. The
 * arrays that it returns are its own, and must not be changed.
 */
public final class Dag implements Serializable {
  /** The most tasks in a workflow. */
  public static final int MOST_TASKS = 100_000;

  private static final long serialVersionUID = 1L;

  private final String[] names;
  private final double[][] costs;
  private final int[][] parents;
  private final double[][] dataIn;
  private final int[][] children;
  private final int[] order;
  private final boolean matrix;

  Dag(String[] names, double[][] costs, int[][] parents, double[][] dataIn, boolean matrix) {
    this.names = names;
    this.costs = costs;
    this.parents = parents;
    this.dataIn = dataIn;

    this.matrix = matrix;
    int[] count = new int[names.length];
    Arrays.stream(parents).flatMapToInt(Arrays::stream).forEach(parent -> count[parent]++);
    children = Arrays.stream(count).mapToObj(int[]::new).toArray(int[][]::new);
    for (int task = names.length - 1; task >= 0; task--) {
      for (int parent : parents[task]) {
        children[parent][--count[parent]] = task;
      }
    }
    order = topologicalOrder();
  }

  /** Kahn's algorithm, lowest number first. It leaves out the tasks on a cycle, and below one. */
  private int[] topologicalOrder() {
    int[] parentsLeft = Arrays.stream(parents).mapToInt(own -> own.length).toArray();
    Queue<Integer> ready = new PriorityQueue<>();
    IntStream.range(0, names.length).filter(task -> parentsLeft[task] == 0).forEach(ready::add);
    IntStream.Builder sorted = IntStream.builder();
    while (!ready.isEmpty()) {
      int task = ready.remove();
      sorted.add(task);
      for (int child : children[task]) {
        if (--parentsLeft[child] == 0) {
          ready.add(child);
        }
      }
    }
    return sorted.build().toArray();
  }

  public int size() {
    return names.length;
  }

  public String name(int task) {
    return names[task];
  }

  /** How many resources its cost matrix has; 0 if a task is the same work everywhere. */
  public int matrixColumns() {
    return matrix ? costs[0].length : 0;
  }

  /** The seconds that the task takes on this resource at speed 1. */
  public double work(int task, int resource) {
    return costs[task][matrix ? resource : 0];
  }

  public int[] parents(int task) {
    return parents[task];
  }

  /** The data from each of its {@link #parents}: bytes, or for a cost matrix seconds. */
  public double[] dataIn(int task) {
    return dataIn[task];
  }

  public int[] children(int task) {
    return children[task];
  }

  /** A topological order: every task after its parents, and otherwise by number. */
  public int[] order() {
    return order;
  }
}
