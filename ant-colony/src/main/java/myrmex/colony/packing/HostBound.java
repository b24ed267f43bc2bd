package myrmex.colony.packing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** A lower bound on the number of hosts, from the original values. */
final class HostBound {
  private static final int DIMENSIONS_TRIED = 64;
  private static final int FINEST_PART = 20;
  private static final int LARGEST_COMPARED = 200;

  private HostBound() {}

  static int of(Demands demands) {
    double[] total = Objects.requireNonNull(demands.loads(new int[demands.size()]).get(0));
    Arrays.setAll(total, dimension -> total[dimension] / demands.capacityOf(dimension));
    int bound = clique(demands);
    for (int dimension :
        Arrays.stream(QuantisedDemands.descendingOrder(total)).limit(DIMENSIONS_TRIED).toArray()) {
      double full = demands.capacityOf(dimension) * (1 + 2 * Demands.ROUNDING);
      bound =
          Math.max(
              bound,
              atOneTime(
                  demands.values().stream().mapToDouble(own -> own[dimension] / full).toArray()));
    }
    return bound;
  }

  /**
   * The largest sum of f(share) over the identity and two families of dual feasible functions: f(x)
   * = floor((k + 1) x) / k; and f(x) = 1 above 1 - e, 0 below e, and x between.
   */
  static int atOneTime(double[] shares) {
    double most = Arrays.stream(shares).sum();
    for (int k = 1; k <= FINEST_PART; k++) {
      int parts = k;
      double small = 0.5 * k / FINEST_PART;
      most =
          Math.max(
              most,
              Arrays.stream(shares).map(share -> Math.floor(share * (parts + 1))).sum() / parts);
      most =
          Math.max(
              most,
              Arrays.stream(shares)
                  .map(share -> share > 1 - small ? 1 : share < small ? 0 : share)
                  .sum());
    }
    return (int) Math.ceil(most - Demands.ROUNDING);
  }

  /** Of the series with the highest peaks, a set in which no two can share a host. */
  private static int clique(Demands demands) {
    double[] peaks =
        demands.values().stream()
            .mapToDouble(
                own ->
                    IntStream.range(0, own.length)
                        .mapToDouble(dimension -> own[dimension] / demands.capacityOf(dimension))
                        .max()
                        .orElseThrow())
            .toArray();
    List<double[]> clique = new ArrayList<>();
    for (int one :
        Arrays.stream(QuantisedDemands.descendingOrder(peaks)).limit(LARGEST_COMPARED).toArray()) {
      double[] own = demands.values().get(one);
      if (clique.stream()
          .allMatch(
              other ->
                  IntStream.range(0, own.length)
                      .anyMatch(
                          dimension ->
                              own[dimension] + other[dimension]
                                  > demands.capacityOf(dimension) * (1 + 2 * Demands.ROUNDING)))) {
        clique.add(own);
      }
    }
    return clique.size();
  }
}
