package myrmex.colony.packing;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;

/** Which of an estate's hosts a placement uses. */
final class HostNumbers {
  private HostNumbers() {}

  /** Ascending. */
  static int[] used(int[] hostOf) {
    IntSet hosts = new IntOpenHashSet(hostOf);
    hosts.remove(Estate.NONE);
    int[] sorted = hosts.toIntArray();
    Arrays.sort(sorted);
    return sorted;
  }

  /** How many of these hosts are of each type. */
  static int[] mix(int[] hosts, Estate estate) {
    int[] mix = new int[estate.types().size()];
    for (int host : hosts) {
      mix[estate.typeOf(host)]++;
    }
    return mix;
  }

  /** Whether the estate has as many hosts of each type as a placement uses. */
  static boolean areThere(int[] hostOf, Estate estate) {
    int[] mix = mix(used(hostOf), estate);
    return IntStream.range(0, mix.length)
        .allMatch(type -> mix[type] <= estate.types().get(type).count());
  }

  /** The first hosts of a type that are not taken, as far as the estate has so many. */
  static int[] unused(Estate estate, int type, IntSet taken, int wanted) {
    return estate.hostsOf(type).filter(host -> !taken.contains(host)).limit(wanted).toArray();
  }

  /**
   * Gives the hosts of each type its lowest numbers, in the order of their first series. The {@code
   * fixed} ones keep theirs.
   */
  static int[] renumbered(int[] hostOf, Estate estate, IntSet fixed) {
    int[] mix = mix(used(hostOf), estate);
    int[][] free =
        IntStream.range(0, mix.length)
            .mapToObj(type -> unused(estate, type, fixed, mix[type]))
            .toArray(int[][]::new);
    int[] given = new int[mix.length];
    Int2IntOpenHashMap numbers = new Int2IntOpenHashMap();
    for (int host : hostOf) {
      if (!numbers.containsKey(host)) {
        int type = estate.typeOf(host);
        numbers.put(host, fixed.contains(host) ? host : free[type][given[type]++]);
      }
    }
    return Arrays.stream(hostOf).map(numbers::get).toArray();
  }
}
