package myrmex.colony.packing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** A number of hosts that no placement can go below. It is worked out from the original values. */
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
        Arrays.stream(QuantisedDemands.falling(total)).limit(DIMENSIONS_TRIED).toArray()) {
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
   * The sum of the shares of a host, and two families of dual feasible functions. One counts whole
   * parts of a host, of which k + 1 do not fit. The other takes a share that leaves no room for a
   * small one as a whole host.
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
        Arrays.stream(QuantisedDemands.falling(peaks)).limit(LARGEST_COMPARED).toArray()) {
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
