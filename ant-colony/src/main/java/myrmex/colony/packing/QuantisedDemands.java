package myrmex.colony.packing;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.gpu.packing.Weights;

/**
 * Demands as the kernel takes them: whole numbers that are rounded up, with the largest series and
 * the most crowded dimensions first.
 *
 * @param original the number in the demands of each series here
 */
record QuantisedDemands(Weights weights, int[] original) {
  static QuantisedDemands of(Demands demands) {
    double[] total = new double[demands.dimensions()];
    for (double[] own : demands.values()) {
      Arrays.setAll(
          total, dimension -> total[dimension] + own[dimension] / demands.capacityOf(dimension));
    }
    int[] ranked = descendingOrder(total);
    // A dimension in which all series together fit one host is no constraint.
    int[] dimensions =
        Arrays.stream(ranked)
            .filter(dimension -> total[dimension] > 1 || dimension == ranked[0])
            .toArray();
    double[] unit =
        Arrays.stream(dimensions)
            .mapToDouble(dimension -> unitsPer(demands.capacityOf(dimension)))
            .toArray();
    int[] capacity =
        IntStream.range(0, unit.length)
            .map(d -> (int) Math.floor(demands.capacityOf(dimensions[d]) * unit[d] + 1e-7))
            .toArray();
    List<int[]> rows =
        demands.values().stream()
            .map(
                own -> {
                  int[] row = new int[unit.length];
                  Arrays.setAll(
                      row,
                      d ->
                          Math.min(
                              capacity[d], (int) Math.ceil(own[dimensions[d]] * unit[d] - 1e-9)));
                  return row;
                })
            .toList();
    // A series' size is what it needs where the hosts are crowded.
    double[] crowding =
        Arrays.stream(dimensions)
            .mapToDouble(
                dimension -> StrictMath.pow(total[dimension] / Math.max(1, total[ranked[0]]), 32))
            .toArray();
    int[] original =
        descendingOrder(
            rows.stream()
                .mapToDouble(
                    row ->
                        IntStream.range(0, row.length)
                            .mapToDouble(d -> crowding[d] * row[d] / capacity[d])
                            .sum())
                .toArray());
    return new QuantisedDemands(
        new Weights(Arrays.stream(original).mapToObj(rows::get).toList(), capacity), original);
  }

  /**
   * A whole multiple of a power of ten, so that short decimals which fill a host exactly still do.
   */
  private static double unitsPer(double capacity) {
    double decimal =
        StrictMath.pow(10, Math.floor(StrictMath.log10(Weights.LARGEST_CAPACITY / capacity)));
    return decimal * Math.max(1, Math.floor(Weights.LARGEST_CAPACITY / (capacity * decimal)));
  }

  /** The indices of the values, from the largest; ties keep their order. */
  static int[] descendingOrder(double[] values) {
    int[] places = IntStream.range(0, values.length).toArray();
    IntArrays.stableSort(places, (one, other) -> Double.compare(values[other], values[one]));
    return places;
  }

  /** From the order of the demands to this one. */
  int[] toKernelOrder(int[] bySeries) {
    return Arrays.stream(original).map(one -> bySeries[one]).toArray();
  }

  int[] toOriginalOrder(int[] bySeries) {
    int[] out = new int[bySeries.length];
    IntStream.range(0, out.length).forEach(one -> out[original[one]] = bySeries[one]);
    return out;
  }
}
