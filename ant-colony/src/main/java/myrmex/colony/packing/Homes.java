package myrmex.colony.packing;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.gpu.packing.PackGeneration;

/**
 * A {@link Migration} in the kernel's order. A bundle's members may run on different hosts.
 *
 * @param hosts of each bundle's running members
 * @param sizes of those members
 */
record Homes(List<int[]> hosts, List<double[]> sizes, int mostMoves) implements Serializable {
  static Homes of(Migration migration, List<int[]> members) {
    int[] home = migration.home();
    List<int[]> running =
        members.stream()
            .map(all -> Arrays.stream(all).filter(one -> home[one] != Estate.NONE).toArray())
            .toList();
    return new Homes(
        running.stream().map(all -> Arrays.stream(all).map(one -> home[one]).toArray()).toList(),
        running.stream()
            .map(all -> Arrays.stream(all).mapToDouble(one -> migration.sizes()[one]).toArray())
            .toList(),
        migration.mostMoves());
  }

  /** The moves that it takes to have a bundle on a host. */
  int moves(int one, int host) {
    int moves = 0;
    for (int home : hosts.get(one)) {
      moves += home == host ? 0 : 1;
    }
    return moves;
  }

  /** The size of those moves. */
  double volume(int one, int host) {
    double volume = 0;
    for (int member = 0; member < hosts.get(one).length; member++) {
      volume += hosts.get(one)[member] == host ? 0 : sizes.get(one)[member];
    }
    return volume;
  }

  int moves(int[] hostOf) {
    return IntStream.range(0, hostOf.length).map(one -> moves(one, hostOf[one])).sum();
  }

  double volume(int[] hostOf) {
    return IntStream.range(0, hostOf.length).mapToDouble(one -> volume(one, hostOf[one])).sum();
  }

  /**
   * For an attempt on these hosts. A move costs {@code meanCost} on average: half of that for any,
   * and half by its size.
   */
  PackGeneration.MoveLimit limitOn(int[] open, double meanCost) {
    int[] firstVm = new int[hosts.size() + 1];
    for (int one = 0; one < hosts.size(); one++) {
      firstVm[one + 1] = firstVm[one] + hosts.get(one).length;
    }
    double[] all = sizes.stream().flatMapToDouble(Arrays::stream).toArray();
    double mean = Arrays.stream(all).average().orElse(0);
    return new PackGeneration.MoveLimit(
        firstVm,
        AttemptPlanner.places(hosts.stream().flatMapToInt(Arrays::stream).toArray(), open),
        Arrays.stream(all)
            .mapToInt(size -> (int) (meanCost * (mean > 0 ? 1 + size / mean : 2) / 2))
            .toArray(),
        mostMoves);
  }

  /** The host on which most of a bundle runs, or {@link Estate#NONE}. */
  int main(int one) {
    return main(one, host -> true);
  }

  int main(int one, IntPredicate among) {
    int best = Estate.NONE;
    for (int host : hosts.get(one)) {
      int more = moves(one, host) - moves(one, best);
      if (among.test(host) && (more < 0 || (more == 0 && volume(one, host) < volume(one, best)))) {
        best = host;
      }
    }
    return best;
  }
}
