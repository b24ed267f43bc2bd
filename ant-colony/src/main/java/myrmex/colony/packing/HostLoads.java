package myrmex.colony.packing;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import myrmex.colony.estate.Estate;
import myrmex.gpu.packing.Weights;

/** A placement that is being changed, with the room that each host has left. */
final class HostLoads {
  /** A host that holds a bundle, or once did. */
  static final class Host {
    final int number;
    final IntArrayList members = new IntArrayList();
    private final long[] free;

    private Host(int number, int[] capacity) {
      this.number = number;
      free = Arrays.stream(capacity).asLongStream().toArray();
    }
  }

  private final Weights weights;
  private final Estate estate;
  private final Int2ObjectLinkedOpenHashMap<Host> byNumber = new Int2ObjectLinkedOpenHashMap<>();
  private final List<Host> hosts = new ArrayList<>();
  private final Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
  private final int[] hostOf;

  /** A bundle may start on {@link Estate#NONE}, and a host overloaded. */
  HostLoads(Weights weights, Estate estate, int[] start) {
    this.weights = weights;
    this.estate = estate;
    hostOf = new int[start.length];
    Arrays.fill(hostOf, Estate.NONE);
    Arrays.stream(start).filter(host -> host != Estate.NONE).sorted().forEach(this::host);
    for (int one = 0; one < start.length; one++) {
      move(one, start[one]);
    }
  }

  int[] placement() {
    return hostOf.clone();
  }

  int hostOf(int one) {
    return hostOf[one];
  }

  /** Those of the start by their numbers, and then the others as they came. */
  List<Host> hosts() {
    return hosts;
  }

  /** It joins the {@link #hosts} if it is new. */
  Host host(int number) {
    Host host = byNumber.get(number);
    if (host == null) {
      host = new Host(number, weights.capacities().get(estate.typeOf(number)));
      byNumber.put(number, host);
      hosts.add(host);
    }
    return host;
  }

  boolean isInUse(int number) {
    return byNumber.containsKey(number) && !host(number).members.isEmpty();
  }

  /** Whether a bundle that is elsewhere can join a host. */
  boolean fits(int one, Host host) {
    int[] own = weights.ofSeries().get(one);
    for (int d = 0; d < own.length; d++) {
      if (own[d] > host.free[d]) {
        return false;
      }
    }
    int[] limits = weights.limitsOf().get(one);
    for (int place = 0, run = 0; place < limits.length; place++) {
      run = place > 0 && limits[place] == limits[place - 1] ? run + 1 : 1;
      if (counts.get(key(host, limits[place])) + run > weights.most()[limits[place]]) {
        return false;
      }
    }
    return true;
  }

  /** Whether all that a host holds would fit one of this type. */
  boolean fitsType(Host host, int type) {
    int[] own = weights.capacities().get(estate.typeOf(host.number));
    int[] other = weights.capacities().get(type);
    for (int d = 0; d < own.length; d++) {
      if (own[d] - host.free[d] > other[d]) {
        return false;
      }
    }
    return true;
  }

  /** How much of its host's overload would go with this bundle. A limit counts as a whole host. */
  long reliefBy(int one) {
    Host host = host(hostOf[one]);
    int[] own = weights.ofSeries().get(one);
    long relief = 0;
    for (int d = 0; d < own.length; d++) {
      relief += Math.min(own[d], Math.max(0, -host.free[d]));
    }
    for (int limit : weights.limitsOf().get(one)) {
      relief += counts.get(key(host, limit)) > weights.most()[limit] ? Weights.LARGEST_CAPACITY : 0;
    }
    return relief;
  }

  void move(int one, int number) {
    if (hostOf[one] != Estate.NONE) {
      Host from = host(hostOf[one]);
      from.members.rem(one);
      add(one, from, -1);
    }
    if (number != Estate.NONE) {
      Host to = host(number);
      to.members.add(one);
      add(one, to, 1);
    }
    hostOf[one] = number;
  }

  private void add(int one, Host host, int sign) {
    int[] own = weights.ofSeries().get(one);
    for (int d = 0; d < own.length; d++) {
      host.free[d] -= (long) sign * own[d];
    }
    for (int limit : weights.limitsOf().get(one)) {
      counts.addTo(key(host, limit), sign);
    }
  }

  private static long key(Host host, int limit) {
    return (long) host.number << Integer.SIZE | limit;
  }
}
