package myrmex.report.pack;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import myrmex.colony.estate.Estate;
import org.jspecify.annotations.Nullable;

/**
 * The hosts that are switched on.
 *
 * @param byType null if no file gives the hosts types
 */
public record HostsUsed(int count, double cost, @Nullable Map<String, Integer> byType) {
  /** A host may be there several times, and {@link Estate#NONE} is passed over. */
  public static HostsUsed of(int[] hosts, Estate estate, boolean typed) {
    int[] used = Arrays.stream(hosts).filter(host -> host != Estate.NONE).distinct().toArray();
    Map<String, Integer> byType = new LinkedHashMap<>();
    Arrays.stream(used)
        .map(estate::typeOf)
        .sorted()
        .forEach(type -> byType.merge(estate.types().get(type).name(), 1, Integer::sum));
    return new HostsUsed(used.length, estate.cost(used), typed ? byType : null);
  }
}
