package myrmex.colony.packing;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import myrmex.gpu.packing.PackGeneration;

/** Chooses the hosts of the next attempt, and where its series start. */
record AttemptPlanner(PackProblem terrain) {
  /** The hosts and each series' place among them, or {@link PackGeneration#NONE}. */
  record Opening(int[] hosts, int[] hostOf) {}

  /** Halfway from the best placement to the last failure or the bound. Empty if no host can go. */
  Optional<Opening> after(int[] best, int failedAt, int failures) {
    int hosts = PackState.hostsOf(best);
    if (hosts <= terrain.lowerBound()) {
      return Optional.empty();
    }
    int fewer =
        terrain.plain()
            ? 1
            : Math.max(1, (hosts - Math.max(failedAt, terrain.lowerBound() - 1)) / 2);
    Migration migration = terrain.migration();
    if (migration != null) {
      return withinMoves(migration, best, fewer, failures);
    }
    if (fewer > 1) {
      return Optional.of(
          new Opening(
              IntStream.range(0, hosts - fewer).toArray(),
              ClusterSpread.deal(terrain.weights(), terrain.clusterOf(), hosts - fewer)));
    }
    return Optional.of(without(cheapestFirst(best, one -> false).subList(0, 1), best));
  }

  /**
   * Closes the hosts with the fewest series that are still at home. After each failure it passes
   * over one more.
   */
  private Optional<Opening> withinMoves(Migration migration, int[] best, int fewer, int failures) {
    IntPredicate atHome = one -> migration.home()[one] == best[one];
    List<Integer> ranked = cheapestFirst(best, atHome);
    int left = migration.mostMoves() - migration.movesTo(best);
    for (int skipped = failures % ranked.size(); skipped >= 0; skipped--) {
      for (int closed = Math.min(fewer, ranked.size() - skipped); closed > 0; closed /= 2) {
        Set<Integer> closing = Set.copyOf(ranked.subList(skipped, skipped + closed));
        if (IntStream.range(0, best.length)
                .filter(atHome)
                .filter(one -> closing.contains(best[one]))
                .count()
            <= left) {
          return Optional.of(without(closing, best));
        }
      }
    }
    return Optional.empty();
  }

  /** The hosts by how many of their series count, and then by their load. */
  private List<Integer> cheapestFirst(int[] best, IntPredicate counts) {
    int size = 1 + Arrays.stream(best).max().orElseThrow();
    int[] count = new int[size];
    long[] load = new long[size];
    for (int one = 0; one < best.length; one++) {
      count[best[one]] += counts.test(one) ? 1 : 0;
      load[best[one]] += Arrays.stream(terrain.weights().ofSeries().get(one)).asLongStream().sum();
    }
    return Arrays.stream(best)
        .distinct()
        .boxed()
        .sorted(
            Comparator.<Integer>comparingInt(host -> count[host])
                .thenComparingLong(host -> load[host]))
        .toList();
  }

  private static Opening without(Collection<Integer> closed, int[] best) {
    int[] hosts =
        Arrays.stream(best).distinct().filter(host -> !closed.contains(host)).sorted().toArray();
    return new Opening(
        hosts,
        Arrays.stream(best)
            .map(host -> Math.max(PackGeneration.NONE, Arrays.binarySearch(hosts, host)))
            .toArray());
  }
}
