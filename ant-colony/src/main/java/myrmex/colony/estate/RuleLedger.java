package myrmex.colony.estate;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Counts what the rules limit on each host, while series come and go. It does not look at {@link
 * Rules.Together}: callers move whole {@link Bundles}.
 */
public final class RuleLedger {
  /** In place of a bundle. */
  public static final int[] NOBODY = {};

  private final Estate estate;
  private final List<Rules.Limit> limits;
  private final List<Rules.Provisioning> provisioning;
  private final List<IntArrayList> limitsOf;
  private final int[] pinnedTo;
  private final Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
  private final Int2ObjectOpenHashMap<double[]> provisioned = new Int2ObjectOpenHashMap<>();

  /** With every host empty. */
  public RuleLedger(Rules rules, Estate estate, int series) {
    this.estate = estate;
    limits = rules.of(Rules.Limit.class);
    provisioning = rules.of(Rules.Provisioning.class);
    limitsOf = Stream.generate(IntArrayList::new).limit(series).toList();
    for (int limit = 0; limit < limits.size(); limit++) {
      for (int one : limits.get(limit).members()) {
        limitsOf.get(one).add(limit);
      }
    }
    pinnedTo = new int[series];
    Arrays.fill(pinnedTo, Estate.NONE);
    rules.of(Rules.Pin.class).forEach(pin -> pinnedTo[pin.series()] = pin.host());
  }

  public void add(int host, int... series) {
    change(host, series, 1);
  }

  public void remove(int host, int... series) {
    change(host, series, -1);
  }

  private void change(int host, int[] series, int sign) {
    for (int one : series) {
      IntArrayList own = limitsOf.get(one);
      for (int place = 0; place < own.size(); place++) {
        long key = key(host, own.getInt(place));
        if (counts.addTo(key, sign) == -sign) {
          counts.remove(key);
        }
      }
      for (int rule = 0; rule < provisioning.size(); rule++) {
        provisionedOn(host)[rule] += sign * provisioning.get(rule).sizes()[one];
      }
    }
  }

  /** Whether the series that come to a host break no rule there, once the others have left it. */
  public boolean admits(int host, int[] coming, int[] leaving) {
    for (int one : coming) {
      if (pinnedTo[one] != Estate.NONE && pinnedTo[one] != host) {
        return false;
      }
      IntArrayList own = limitsOf.get(one);
      for (int place = 0; place < own.size(); place++) {
        int limit = own.getInt(place);
        if (counts.get(key(host, limit)) + under(limit, coming) - under(limit, leaving)
            > limits.get(limit).most()) {
          return false;
        }
      }
    }
    for (int number = 0; number < provisioning.size() && coming.length > 0; number++) {
      Rules.Provisioning rule = provisioning.get(number);
      if (provisionedOn(host)[number] + sum(rule.sizes(), coming) - sum(rule.sizes(), leaving)
          > rule.limits()[estate.typeOf(host)] * (1 + Rules.ROUNDING / 2)) {
        return false;
      }
    }
    return true;
  }

  private int under(int limit, int[] series) {
    int count = 0;
    for (int one : series) {
      count += limitsOf.get(one).contains(limit) ? 1 : 0;
    }
    return count;
  }

  private static double sum(double[] sizes, int[] series) {
    double sum = 0;
    for (int one : series) {
      sum += sizes[one];
    }
    return sum;
  }

  private double[] provisionedOn(int host) {
    return provisioned.computeIfAbsent(host, unused -> new double[provisioning.size()]);
  }

  private static long key(int host, int limit) {
    return (long) host << Integer.SIZE | limit;
  }
}
