package myrmex.grid.dag;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.Arrays;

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

  Dag(
      String[] names,
      double[][] costs,
      int[][] parents,
      double[][] dataIn,
      int[] order,
      boolean matrix) {
    this.names = names;
    this.costs = costs;
    this.parents = parents;
    this.dataIn = dataIn;
    this.order = order;
    this.matrix = matrix;
    IntArrayList[] below = new IntArrayList[names.length];
    Arrays.setAll(below, task -> new IntArrayList());
    for (int task = 0; task < names.length; task++) {
      for (int parent : parents[task]) {
        below[parent].add(task);
      }
    }
    children = Arrays.stream(below).map(IntArrayList::toIntArray).toArray(int[][]::new);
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

  /** What each of its {@link #parents} sends it: bytes, or with a cost matrix seconds. */
  public double[] dataIn(int task) {
    return dataIn[task];
  }

  public int[] children(int task) {
    return children[task];
  }

  /** Every task after its parents, and otherwise by number. */
  public int[] order() {
    return order;
  }
}
