package myrmex.colony.estate;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The hosts to choose from. A placement gives each series the number of a host. The named hosts
 * have the first numbers, and the later ones go round the types, so a number says its type.
 *
 * @param named the hosts that a running placement, a pin or an inventory names. They are part of
 *     their type's count.
 */
public record Estate(List<HostType> types, List<Host> named) implements Serializable {
  /** In place of a host's number. */
  public static final int NONE = -1;

  /** A host, and the place of its type in the list. */
  public record Host(String name, int type) implements Serializable {}

  /** As many hosts of one size as are needed, at a cost of 1 each. */
  public static Estate identical(double[] capacity) {
    return new Estate(List.of(new HostType("host", HostType.UNLIMITED, capacity, 1)), List.of());
  }

  /** The place of a host's type in the list. */
  public int typeOf(int host) {
    return host < named.size() ? named.get(host).type() : (host - named.size()) % types.size();
  }

  public double[] capacityOf(int host) {
    return types.get(typeOf(host)).capacity();
  }

  public double costOf(int host) {
    return types.get(typeOf(host)).cost();
  }

  /** Of the hosts that a placement uses. */
  public double cost(int[] hostOf) {
    return Arrays.stream(hostOf).distinct().sorted().mapToDouble(this::costOf).sum();
  }

  /** The numbers of a type's hosts, ascending. It is lazy, since there may be no end to them. */
  public IntStream hostsOf(int type) {
    return IntStream.iterate(next(type, NONE), host -> next(type, host))
        .limit(types.get(type).count());
  }

  private int next(int type, int after) {
    int host = after + 1;
    while (typeOf(host) != type) {
      host++;
    }
    return host;
  }

  /** The most that any type has of each metric. */
  public double[] largest() {
    return IntStream.range(0, types.get(0).capacity().length)
        .mapToDouble(
            metric ->
                types.stream().mapToDouble(type -> type.capacity()[metric]).max().orElseThrow())
        .toArray();
  }
}
