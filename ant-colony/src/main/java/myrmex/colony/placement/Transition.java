package myrmex.colony.placement;

import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.estate.Estate;

/** What every way from a running placement to a target has in common. */
final class Transition {
  final Site site;
  final int[] home;
  final int[] target;
  final Set<Integer> spares;

  /**
   * Those that a series may be on: the hosts of either placement, the spares and any further ones.
   */
  final int[] hosts;

  private final double[] sizes;
  private final IntFunction<double[]> ceilings;

  Transition(
      Site site, int[] home, int[] target, double[] seriesSizes, int[] spares, int[] further) {
    this.site = site;
    this.home = home;
    this.target = target;
    this.spares = Arrays.stream(spares).boxed().collect(Collectors.toSet());
    hosts =
        Stream.of(home, target, spares, further)
            .flatMapToInt(Arrays::stream)
            .filter(host -> host != Estate.NONE)
            .distinct()
            .toArray();
    sizes =
        IntStream.range(0, site.bundles().size())
            .mapToDouble(
                bundle -> Arrays.stream(running(bundle)).mapToDouble(one -> seriesSizes[one]).sum())
            .toArray();
    IntFunction<double[]> capacities = site.capacities();
    Map<Integer, double[]> raised = site.demands().loads(target);
    raised.forEach(
        (host, load) -> {
          double[] capacity = capacities.apply(host);
          Arrays.setAll(
              load, dimension -> Math.max(capacity[dimension], load[dimension] * (1 + 1e-12)));
        });
    ceilings = host -> raised.getOrDefault(host, capacities.apply(host));
  }

  /** A host's ceiling is the larger of its capacity and its load in the target. */
  Occupancy emptyHosts() {
    return new Occupancy(site, ceilings);
  }

  /** Orders bundles from the smallest. */
  int bySize(int bundle, int other) {
    int order = Double.compare(sizes[bundle], sizes[other]);
    return order != 0 ? order : Integer.compare(bundle, other);
  }

  int[] running(int bundle) {
    int[] members = site.members(bundle);
    return members.length == 1 && home[members[0]] != Estate.NONE
        ? members
        : Arrays.stream(members).filter(one -> home[one] != Estate.NONE).toArray();
  }

  /** The running series that must migrate to bring a bundle to a host. */
  int[] awayFrom(int host, int bundle, Occupancy now) {
    int[] running = running(bundle);
    return running.length == 1 && now.hostOf(running[0]) != host
        ? running
        : Arrays.stream(running).filter(one -> now.hostOf(one) != host).toArray();
  }

  /** The bundles that have a series on a host. */
  IntStream bundlesOn(int host, Occupancy now) {
    return Arrays.stream(now.residents(host)).map(one -> site.bundles().bundleOf()[one]).distinct();
  }
}
