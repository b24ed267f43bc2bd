package myrmex.colony.packing;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.HostType;
import myrmex.gpu.Device;
import myrmex.gpu.packing.Weights;
import org.jspecify.annotations.Nullable;

/**
 * What an island needs besides the {@link PackState}. It is the same in every round.
 *
 * @param localSearchOnly whether only the exchanges run, without the colony's mechanisms
 */
record PackProblem(
    Weights weights,
    Estate estate,
    int[] pinnedTo,
    int[] clusterOf,
    Relaxation relaxation,
    Relaxation.Least leastCost,
    @Nullable Homes homes,
    boolean localSearchOnly,
    Device device)
    implements Serializable {
  static long unplaced(int[] hostOf) {
    return Arrays.stream(hostOf).filter(host -> host == Estate.NONE).count();
  }

  /** How many more moves a placement takes than it may. */
  int movesOver(int[] hostOf) {
    return homes == null ? 0 : Math.max(0, homes.moves(hostOf) - homes.mostMoves());
  }

  /** For a placement that overloads no host. */
  boolean isAnswer(int[] hostOf) {
    return unplaced(hostOf) == 0 && movesOver(hostOf) == 0;
  }

  /** Of so many hosts of each type. It is rounded, so that 3 times 0.1 costs as much as 0.3. */
  double cost(int[] mix) {
    double cost = 0;
    for (int type = 0; type < mix.length; type++) {
      cost += mix[type] * estate.types().get(type).cost();
    }
    return Double.longBitsToDouble((Double.doubleToLongBits(cost) + (1 << 11)) & -(1 << 12));
  }

  double[] costs() {
    return estate.types().stream().mapToDouble(HostType::cost).toArray();
  }

  int[] mixOf(int[] hostOf) {
    return HostNumbers.mix(HostNumbers.used(hostOf), estate);
  }

  /** The better mix first: the cheaper, and then the one with fewer hosts. */
  int compare(int[] mix, int[] other) {
    int byCost = Double.compare(cost(mix), cost(other));
    return byCost != 0 ? byCost : Arrays.stream(mix).sum() - Arrays.stream(other).sum();
  }

  /** The better placement first. */
  Comparator<int[]> placementOrder() {
    return Comparator.comparingLong(PackProblem::unplaced)
        .thenComparingInt(this::movesOver)
        .thenComparing(this::mixOf, this::compare)
        .thenComparingDouble(hostOf -> homes == null ? 0 : homes.volume(hostOf));
  }
}
