package myrmex.gpu.packing;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * What each series needs of a host in each dimension, which is one metric at one time. Series of
 * like size should have near numbers, and the most crowded dimensions should come first.
 *
 * @param ofSeries no value is negative, or above its capacity
 * @param capacity of one host; at most {@link #LARGEST_CAPACITY}
 */
public record Weights(List<int[]> ofSeries, int[] capacity) implements Serializable {
  /** A host's load must fit an int, even at a thousand times this. */
  public static final int LARGEST_CAPACITY = 1_000_000;

  public int series() {
    return ofSeries.size();
  }

  public int dimensions() {
    return capacity.length;
  }

  /** With one more row, which is all 0 and stands for no series. */
  int[][] rows() {
    return Stream.concat(ofSeries.stream(), Stream.of(new int[dimensions()])).toArray(int[][]::new);
  }
}
