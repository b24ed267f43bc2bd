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
record AttemptPlanner(PackProblem problem) {
  /** The hosts and each series' place among them, or {@link PackGeneration#NONE}. */
  record Start(int[] hosts, int[] hostOf) {}

  /**
   * Bisects the number of hosts, between the best placement and the last failure or the bound.
   * Empty if no host can be closed.
   */
  Optional<Start> after(int[] best, int failedAt, int failures) {
    int hosts = PackState.hostsOf(best);
    if (hosts <= problem.lowerBound()) {
      return Optional.empty();
    }
    int fewer =
        problem.localSearchOnly()
            ? 1
            : Math.max(1, (hosts - Math.max(failedAt, problem.lowerBound() - 1)) / 2);
    Homes migration = problem.homes();
    if (migration != null) {
      return withinMoves(migration, best, fewer, failures);
    }
    if (fewer > 1) {
      return Optional.of(
          new Start(
              IntStream.range(0, hosts - fewer).toArray(),
              ClusterSpread.assign(problem.weights(), problem.clusterOf(), hosts - fewer)));
    }
    return Optional.of(without(cheapestFirst(best, one -> false).subList(0, 1), best));
  }

  /**
   * Closes the hosts that take the fewest moves to empty. After each failure it skips one more of
   * them.
   */
  private Optional<Start> withinMoves(Homes migration, int[] best, int fewer, int failures) {
    IntPredicate atHome = one -> migration.main(one) == best[one];
    List<Integer> ranked = cheapestFirst(best, atHome);
    int left = migration.mostMoves() - migration.moves(best);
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
      load[best[one]] += Arrays.stream(problem.weights().ofSeries().get(one)).asLongStream().sum();
    }
    return Arrays.stream(best)
        .distinct()
        .boxed()
        .sorted(
            Comparator.<Integer>comparingInt(host -> count[host])
                .thenComparingLong(host -> load[host]))
        .toList();
  }

  private static Start without(Collection<Integer> closed, int[] best) {
    int[] hosts =
        Arrays.stream(best).distinct().filter(host -> !closed.contains(host)).sorted().toArray();
    return new Start(
        hosts,
        Arrays.stream(best)
            .map(host -> Math.max(PackGeneration.NONE, Arrays.binarySearch(hosts, host)))
            .toArray());
  }
}
