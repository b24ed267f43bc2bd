package myrmex.colony.packing;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.gpu.packing.Weights;
import org.jspecify.annotations.Nullable;

/**
 * The placements that first fit makes.
 *
 * @param order in which the bundles are placed
 */
record GreedyStart(Weights weights, Estate estate, int[] pinnedTo, int[] order) {
  /** It places every bundle, even where that takes more hosts than the estate has. */
  int[] baseline() {
    int[] preferred = FirstFit.preferences(weights, estate).get(0);
    return new FirstFit(weights, estate, new HostLoads(weights, estate, pinnedTo), preferred)
        .place(order, true)
        .placement();
  }

  /** Each bundle on its pin, or else where most of it runs. */
  static int[] running(int[] pinnedTo, Homes homes) {
    return IntStream.range(0, pinnedTo.length)
        .map(one -> pinnedTo[one] != Estate.NONE ? pinnedTo[one] : homes.main(one))
        .toArray();
  }

  /**
   * Takes bundles from each host that is overloaded or breaks a limit, and fits those and the ones
   * without a host wherever there is room. One for which there is none stays on {@link
   * Estate#NONE}. It gives one placement for each order of the types.
   */
  List<int[]> repaired(int[] start, @Nullable Homes homes) {
    return FirstFit.preferences(weights, estate).stream()
        .map(preferred -> repaired(start, homes, preferred))
        .toList();
  }

  private int[] repaired(int[] start, @Nullable Homes homes, int[] preferred) {
    HostLoads loads = new HostLoads(weights, estate, start);
    // Of those that relieve a host as much, the one that is easiest to move goes.
    Comparator<Integer> first =
        Comparator.<Integer, Boolean>comparing(one -> pinnedTo[one] == Estate.NONE)
            .thenComparingLong(loads::reliefBy)
            .thenComparingDouble(one -> homes == null ? 0 : -homes.volume(one, Estate.NONE))
            .thenComparing(Comparator.naturalOrder());
    for (HostLoads.Host host : loads.hosts()) {
      while (host.members.intStream().anyMatch(one -> loads.reliefBy(one) > 0)) {
        loads.move(
            host.members
                .intStream()
                .filter(one -> loads.reliefBy(one) > 0)
                .boxed()
                .max(first)
                .orElseThrow(),
            Estate.NONE);
      }
    }
    boolean[] stays = new boolean[start.length];
    for (int one = 0; one < stays.length; one++) {
      stays[one] =
          pinnedTo[one] != Estate.NONE
              || (homes != null
                  && homes.moves(one, loads.hostOf(one)) < homes.moves(one, Estate.NONE));
    }
    return new FirstFit(weights, estate, loads, preferred)
        .place(Arrays.stream(order).filter(one -> pinnedTo[one] == Estate.NONE).toArray(), false)
        .downsize(stays)
        .placement();
  }
}
