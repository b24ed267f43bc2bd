package myrmex.colony.packing;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.HostType;
import myrmex.gpu.packing.Weights;

/** First-fit packing on several types of host. */
final class FirstFit {
  private final Weights weights;
  private final Estate estate;
  private final HostLoads loads;
  private final int[] preferred;

  /** For each type, a number below which all its hosts are in use, and how many those are. */
  private final int[] next;

  private final int[] passed;

  /** Opens hosts of the first type in {@code preferred} that will do. */
  FirstFit(Weights weights, Estate estate, HostLoads loads, int[] preferred) {
    this.weights = weights;
    this.estate = estate;
    this.loads = loads;
    this.preferred = preferred;
    next = new int[preferred.length];
    passed = new int[preferred.length];
  }

  /** The share of all demand that a host of each type holds. Others must serve what it lacks. */
  static double[] sizes(Weights weights) {
    double[] total = new double[weights.dimensions()];
    for (int[] row : weights.ofSeries()) {
      for (int d = 0; d < row.length; d++) {
        total[d] += row[d];
      }
    }
    return weights.capacities().stream()
        .mapToDouble(
            capacity ->
                IntStream.range(0, total.length)
                    .filter(d -> capacity[d] > 0)
                    .mapToDouble(d -> Math.min(1, capacity[d] / total[d]))
                    .min()
                    .orElse(0))
        .toArray();
  }

  /** The types from the best value for money, and from the largest. */
  static List<int[]> preferences(Weights weights, Estate estate) {
    double[] size = sizes(weights);
    double[] value = new double[size.length];
    Arrays.setAll(value, type -> size[type] / estate.types().get(type).cost());
    int[] byValue = QuantisedDemands.descendingOrder(value);
    int[] bySize = QuantisedDemands.descendingOrder(size);
    return Arrays.equals(byValue, bySize) ? List.of(byValue) : List.of(byValue, bySize);
  }

  /**
   * Each bundle in the order that has no host goes to the first that has room.
   *
   * @param anyway whether a bundle for which no host is left gets one that the estate lacks
   */
  FirstFit place(int[] order, boolean anyway) {
    List<HostLoads.Host> hosts = loads.hosts();
    int last = Estate.NONE;
    int place = 0;
    for (int one : order) {
      if (loads.hostOf(one) != Estate.NONE) {
        continue;
      }
      // The hosts that had no room for a bundle have none for its replica.
      place = last != Estate.NONE && areAlike(last, one) ? place : 0;
      last = one;
      while (place < hosts.size()
          && (hosts.get(place).members.isEmpty() || !loads.fits(one, hosts.get(place)))) {
        place++;
      }
      if (place < hosts.size()) {
        loads.move(one, hosts.get(place).number);
      } else {
        loads.move(one, open(one, anyway));
        place =
            loads.hostOf(one) == Estate.NONE
                ? place
                : hosts.lastIndexOf(loads.host(loads.hostOf(one)));
      }
    }
    return this;
  }

  private boolean areAlike(int one, int other) {
    return Arrays.equals(weights.ofSeries().get(one), weights.ofSeries().get(other))
        && Arrays.equals(weights.limitsOf().get(one), weights.limitsOf().get(other));
  }

  private int open(int one, boolean anyway) {
    int lacking = Estate.NONE;
    for (int type : preferred) {
      int host = unused(type);
      if (loads.fits(one, loads.host(host))) {
        if (isLeft(type)) {
          return host;
        }
        lacking = lacking == Estate.NONE ? host : lacking;
      }
    }
    return !anyway ? Estate.NONE : lacking == Estate.NONE ? unused(preferred[0]) : lacking;
  }

  /** The type's first host that is not in use, which may be past its count. */
  private int unused(int type) {
    while (estate.typeOf(next[type]) != type || loads.isInUse(next[type])) {
      passed[type] += estate.typeOf(next[type]++) == type ? 1 : 0;
    }
    return next[type];
  }

  private boolean isLeft(int type) {
    unused(type);
    return passed[type] < estate.types().get(type).count();
  }

  /**
   * Moves all that a host holds to the cheapest type that has room, unless some of it must stay.
   */
  FirstFit downsize(boolean[] stays) {
    List<HostType> types = estate.types();
    for (HostLoads.Host host : List.copyOf(loads.hosts())) {
      int own = estate.typeOf(host.number);
      int best = own;
      for (int type = 0; type < types.size(); type++) {
        if (types.get(type).cost() < types.get(best).cost()
            && isLeft(type)
            && loads.fitsType(host, type)) {
          best = type;
        }
      }
      if (best != own && host.members.intStream().noneMatch(one -> stays[one])) {
        int to = unused(best);
        Arrays.stream(host.members.toIntArray()).forEach(one -> loads.move(one, to));
        next[own] = 0;
        passed[own] = 0;
      }
    }
    return this;
  }

  int[] placement() {
    return loads.placement();
  }
}
