package myrmex.gpu.packing;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * What each series needs of a host in each dimension, which is one metric at one time. Series of
 * like size should have near numbers, and the most crowded dimensions should come first.
 *
 * @param ofSeries no value is negative, or above {@link #LARGEST_CAPACITY}
 * @param capacities of each type of host; at most {@link #LARGEST_CAPACITY}
 * @param limitsOf the limits toward which each series counts, ascending. One that is listed twice
 *     counts twice.
 * @param most what each limit allows on one host
 */
public record Weights(
    List<int[]> ofSeries, List<int[]> capacities, List<int[]> limitsOf, int[] most)
    implements Serializable {
  /** A host's load must fit an int, even at a thousand times this. */
  public static final int LARGEST_CAPACITY = 1_000_000;

  /** For one type of host, and no limits. */
  public Weights(List<int[]> ofSeries, int[] capacity) {
    this(ofSeries, List.of(capacity), Collections.nCopies(ofSeries.size(), new int[0]), new int[0]);
  }

  public int series() {
    return ofSeries.size();
  }

  public int dimensions() {
    return capacities.get(0).length;
  }

  /** How often a series counts toward a limit. */
  public int timesUnder(int limit, int one) {
    int times = 0;
    for (int own : limitsOf.get(one)) {
      times += own == limit ? 1 : 0;
    }
    return times;
  }

  /** With one more row, which is all 0 and stands for no series. */
  int[][] rows() {
    return Stream.concat(ofSeries.stream(), Stream.of(new int[dimensions()])).toArray(int[][]::new);
  }
}
