package myrmex.colony.risk;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.packing.Demands;

/**
 * The most that each series can ever use of each metric. A placement whose hosts all hold their
 * ceilings has no risk in that metric. A single such host gets no credit: the check measures the
 * risk of all hosts together, and a search would pile the idle series on the others.
 *
 * @param rows infinite where there is none
 */
record Ceilings(List<double[]> rows) {
  /**
   * From the provisioned sizes. Use may exceed a size, as by the hypervisor's overhead. So all are
   * raised by the most that any series has exceeded its own.
   */
  static Ceilings of(History history) {
    List<double[]> sizes = history.sizes();
    double[] excess = new double[history.metrics()];
    Arrays.setAll(
        excess,
        metric ->
            IntStream.range(0, sizes.size())
                .filter(one -> sizes.get(one)[metric] > 0)
                .mapToDouble(one -> history.peak(one, metric) / sizes.get(one)[metric])
                .reduce(1, Math::max));
    return new Ceilings(
        sizes.stream()
            .map(
                own ->
                    IntStream.range(0, own.length)
                        .mapToDouble(
                            metric ->
                                own[metric] > 0
                                    ? own[metric] * excess[metric]
                                    : Double.POSITIVE_INFINITY)
                        .toArray())
            .toList());
  }

  /** The same series at their ceilings, at one time. Empty unless each has some that fit a host. */
  Optional<Demands> asDemands(Demands loads) {
    double[] largest = loads.capacity();
    return rows.stream()
            .allMatch(
                own ->
                    IntStream.range(0, own.length)
                        .allMatch(metric -> own[metric] <= largest[metric]))
        ? Optional.of(Rows.atOneTime(loads, (one, metric, peak) -> rows.get(one)[metric]))
        : Optional.empty();
  }

  /** Whether each host holds the ceilings of its series. */
  boolean areHeld(Map<Integer, int[]> byHost, Estate estate, int metric) {
    return byHost.entrySet().stream()
        .allMatch(
            host ->
                Rows.sum(rows, host.getValue())[metric]
                    <= Scenarios.withRounding(estate.capacityOf(host.getKey())[metric]));
  }
}
