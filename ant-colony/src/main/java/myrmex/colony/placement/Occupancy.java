package myrmex.colony.placement;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntFunction;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.RuleLedger;
import org.jspecify.annotations.Nullable;

/** What is on each host while series come and go, and whether more may come. */
final class Occupancy {
  private static final class Host {
    final double[] ceiling;
    final double[] load;
    final IntArrayList residents = new IntArrayList();

    /** The dimension that last refused a series, which is likely to refuse the next. */
    int tightest;

    Host(double[] ceiling) {
      this.ceiling = ceiling;
      load = new double[ceiling.length];
    }
  }

  private final Site site;
  private final IntFunction<double[]> ceilings;
  private final RuleLedger ledger;
  private final int[] hostOf;
  private @Nullable Host[] hosts = {};

  /** With every host empty. */
  Occupancy(Site site, IntFunction<double[]> ceilings) {
    this.site = site;
    this.ceilings = ceilings;
    ledger = new RuleLedger(site.rules(), site.estate(), site.demands().size());
    hostOf = new int[site.demands().size()];
    Arrays.fill(hostOf, Estate.NONE);
  }

  /** Puts each series on its host, whether it fits or not. */
  Occupancy with(int[] placement) {
    for (int one = 0; one < placement.length; one++) {
      move(placement[one], one);
    }
    return this;
  }

  int hostOf(int series) {
    return hostOf[series];
  }

  int[] placement() {
    return hostOf.clone();
  }

  int[] residents(int host) {
    return host(host).residents.toIntArray();
  }

  boolean isEmpty(int host) {
    return host(host).residents.isEmpty();
  }

  /** To a host or to {@link Estate#NONE}, unchecked. */
  void move(int to, int... series) {
    for (int one : series) {
      if (hostOf[one] != Estate.NONE) {
        host(hostOf[one]).residents.rem(one);
        ledger.remove(hostOf[one], one);
        add(hostOf[one], one, -1);
      }
      hostOf[one] = to;
      if (to != Estate.NONE) {
        host(to).residents.add(one);
        ledger.add(to, one);
        add(to, one, 1);
      }
    }
  }

  private void add(int host, int one, int sign) {
    double[] load = host(host).load;
    double[] own = site.demands().values().get(one);
    for (int dimension = 0; dimension < load.length; dimension++) {
      load[dimension] += sign * own[dimension];
    }
  }

  boolean admits(int host, int[] coming) {
    return admits(host, coming, RuleLedger.NOBODY);
  }

  /**
   * Whether the series that come break nothing, and make nothing worse, once the others have left.
   * With the same series in both places, it says whether they may stay.
   */
  boolean admits(int number, int[] coming, int[] leaving) {
    Host host = host(number);
    if (isOver(host, host.tightest, coming, leaving)) {
      return false;
    }
    for (int dimension = 0; dimension < host.load.length; dimension++) {
      if (isOver(host, dimension, coming, leaving)) {
        host.tightest = dimension;
        return false;
      }
    }
    return ledger.admits(number, coming, leaving);
  }

  /** How much of a host's overload would go with these series, in shares of its ceilings. */
  double relief(int number, int[] leaving) {
    Host host = host(number);
    double relief = 0;
    for (int dimension = 0; dimension < host.load.length; dimension++) {
      double excess = host.load[dimension] - host.ceiling[dimension];
      if (excess > 0) {
        relief += Math.min(excess, site.sum(leaving, dimension)) / host.ceiling[dimension];
      }
    }
    return relief;
  }

  private boolean isOver(Host host, int dimension, int[] coming, int[] leaving) {
    double added = site.sum(coming, dimension);
    return added > 0
        && host.load[dimension] + added - site.sum(leaving, dimension) > host.ceiling[dimension];
  }

  private Host host(int number) {
    if (number >= hosts.length) {
      hosts = Arrays.copyOf(hosts, 2 * number + 1);
    }
    Host host = hosts[number];
    if (host == null) {
      host = new Host(ceilings.apply(number));
      hosts[number] = host;
    }
    return host;
  }
}
