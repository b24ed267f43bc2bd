package myrmex.grid.auction;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The Hungarian method on a dense table. A study solves thousands, for which JGraphT's is too slow.
 */
final class HungarianMatching {
  static final int NONE = -1;

  private final double[][] gains;
  private final int real;
  private final double[] rowDual;
  private final double[] columnDual;
  private final int[] rowOf;

  /** Each row also has a column of its own, with no gain, which stands for staying unmatched. */
  private HungarianMatching(double[][] gains) {
    this.gains = gains;
    real = gains[0].length;
    rowDual = new double[gains.length];
    columnDual = new double[real + gains.length + 1];
    rowOf = new int[columnDual.length];
    Arrays.fill(rowOf, NONE);
  }

  /** The column of each row, or {@link #NONE}, in a matching with the largest sum of gains. */
  static int[] best(double[][] gains) {
    HungarianMatching matching = new HungarianMatching(gains);
    IntStream.range(0, gains.length).forEach(matching::add);
    int[] columnOf = new int[gains.length];
    Arrays.fill(columnOf, NONE);
    for (int column = 0; column < matching.real; column++) {
      int row = matching.rowOf[column];
      if (row != NONE && gains[row][column] > 0) {
        columnOf[row] = column;
      }
    }
    return columnOf;
  }

  /** Finds the shortest path from the new row to a free column, and shifts the rows along it. */
  private void add(int newRow) {
    int root = rowOf.length - 1;
    double[] distance = new double[root];
    Arrays.fill(distance, Double.POSITIVE_INFINITY);
    int[] before = new int[root];
    boolean[] reached = new boolean[root + 1];
    rowOf[root] = newRow;
    int last = root;
    while (rowOf[last] != NONE) {
      reached[last] = true;
      int row = rowOf[last];
      int nearest = NONE;
      for (int column = 0; column < root; column++) {
        if (!reached[column]) {
          double cost =
              (column < real ? -gains[row][column] : 0) - rowDual[row] - columnDual[column];
          if (cost < distance[column]) {
            distance[column] = cost;
            before[column] = last;
          }
          nearest = nearest == NONE || distance[column] < distance[nearest] ? column : nearest;
        }
      }
      shiftDuals(distance[nearest], reached, distance);
      last = nearest;
    }
    for (; last != root; last = before[last]) {
      rowOf[last] = rowOf[before[last]];
    }
  }

  private void shiftDuals(double by, boolean[] reached, double[] distance) {
    for (int column = 0; column < reached.length; column++) {
      if (reached[column]) {
        rowDual[rowOf[column]] += by;
        columnDual[column] -= by;
      } else {
        distance[column] -= by;
      }
    }
  }
}
