package myrmex.learning.forecast;

import java.io.Serializable;
import java.util.List;

/** Regression trees whose outputs are added up. */
public record Trees(List<Tree> trees) implements Serializable {
  /**
   * A complete binary tree, level by level: the children of node n are 2n + 1 and 2n + 2.
   *
   * @param thresholds a row goes to the second child if its feature is above the node's
   */
  public record Tree(int[] features, float[] thresholds, float[] leaves) implements Serializable {
    public double valueOf(float[] row) {
      int node = 0;
      while (node < features.length) {
        // The sign bit, since a branch here could not be predicted.
        node =
            2 * node + 1 + (Float.floatToRawIntBits(thresholds[node] - row[features[node]]) >>> 31);
      }
      return leaves[node - features.length];
    }
  }

  public double valueOf(float[] row) {
    double sum = 0;
    for (Tree tree : trees) {
      sum += tree.valueOf(row);
    }
    return sum;
  }
}
