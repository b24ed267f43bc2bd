package myrmex.colony.packing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.colony.estate.Bundles;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;

/**
 * Demands and rules as plain vector packing, in the original units. Series that stay together are
 * one row, and each rule of provisioning is one more dimension after those of the curves.
 *
 * @param capacities of each type, in each dimension
 * @param metricStarts the first dimension of each metric, and then the number of dimensions
 */
record BundledDemands(
    Bundles bundles, List<double[]> rows, List<double[]> capacities, int[] metricStarts) {
  static BundledDemands of(Demands demands, Estate estate, Rules rules) {
    Bundles bundles = Bundles.of(rules, demands.size());
    List<Rules.Provisioning> provisioning = rules.of(Rules.Provisioning.class);
    int steps = demands.times().length;
    int curves = demands.dimensions();
    int dimensions = curves + provisioning.size();
    List<double[]> rows = new ArrayList<>();
    for (int[] members : bundles.members()) {
      if (members.length == 1 && provisioning.isEmpty()) {
        rows.add(demands.values().get(members[0]));
        continue;
      }
      double[] row = new double[dimensions];
      for (int one : members) {
        double[] own = demands.values().get(one);
        for (int d = 0; d < dimensions; d++) {
          row[d] += d < curves ? own[d] : provisioning.get(d - curves).sizes()[one];
        }
      }
      rows.add(row);
    }
    List<double[]> capacities = new ArrayList<>();
    for (int type = 0; type < estate.types().size(); type++) {
      double[] capacity = new double[dimensions];
      for (int d = 0; d < dimensions; d++) {
        capacity[d] =
            d < curves
                ? estate.types().get(type).capacity()[d / steps]
                : provisioning.get(d - curves).limits()[type];
      }
      capacities.add(capacity);
    }
    return new BundledDemands(
        bundles,
        rows,
        capacities,
        IntStream.rangeClosed(0, dimensions).filter(d -> d >= curves || d % steps == 0).toArray());
  }

  int dimensions() {
    return capacities.get(0).length;
  }

  /** Of each type. */
  double[] capacitiesIn(int dimension) {
    return capacities.stream().mapToDouble(capacity -> capacity[dimension]).toArray();
  }

  /** The most that a type has in each dimension, or 1 where none has any. */
  double[] largest() {
    double[] largest = new double[dimensions()];
    for (double[] capacity : capacities) {
      Arrays.setAll(largest, d -> Math.max(largest[d], capacity[d]));
    }
    return Arrays.stream(largest).map(most -> most > 0 ? most : 1).toArray();
  }

  /** The sum of all rows, in hosts of the {@link #largest} size. */
  double[] total() {
    double[] largest = largest();
    double[] total = new double[largest.length];
    for (double[] row : rows) {
      for (int d = 0; d < total.length; d++) {
        total[d] += row[d] / largest[d];
      }
    }
    return total;
  }

  /** The largest share of such a host that each row ever needs. */
  double[] peakShares() {
    double[] largest = largest();
    double[] peaks = new double[rows.size()];
    for (int one = 0; one < peaks.length; one++) {
      double[] row = rows.get(one);
      for (int d = 0; d < row.length; d++) {
        peaks[one] = Math.max(peaks[one], row[d] / largest[d]);
      }
    }
    return peaks;
  }
}
