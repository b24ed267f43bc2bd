package myrmex.colony.placement;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.HostType;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Demands;
import org.apache.commons.math3.util.Combinations;
import org.apache.commons.math3.util.CombinatoricsUtils;

/**
 * Whether the series of lost hosts can restart on the hosts that remain, while no other series
 * moves. Pins lapse with their host, and all other rules hold. Of a type without a count, only the
 * named hosts are known to exist.
 *
 * @param survives true only if room was found for every loss
 * @param notCovered the hosts for whose series first fit found no room
 */
public record LossCheck(boolean survives, int[] notCovered) {
  private static final int MOST_SETS = 100_000;

  /** The placement's hosts are named ones, and series without a host are passed over. */
  public static LossCheck of(
      Demands demands, Estate estate, Rules rules, int[] hostOf, int losses) {
    Site site =
        new Site(
            demands,
            estate,
            new Rules(rules.all().stream().filter(rule -> !(rule instanceof Rules.Pin)).toList()));
    Occupancy now = new Occupancy(site, site.capacities()).with(hostOf);
    int[] hosts = knownHosts(estate, now, losses, demands.size());
    int[] used = Arrays.stream(hosts).filter(host -> !now.isEmpty(host)).toArray();
    if (Arrays.stream(used).allMatch(host -> takeOvers(host, hosts, now, losses) == losses)) {
      return new LossCheck(true, new int[0]);
    }
    int lost = Math.min(losses, hosts.length);
    TreeSet<Integer> notCovered = new TreeSet<>();
    boolean everySet =
        lost == 1 || CombinatoricsUtils.binomialCoefficientDouble(hosts.length, lost) <= MOST_SETS;
    for (int[] places : new Combinations(hosts.length, everySet ? lost : 1)) {
      int[] gone = Arrays.stream(places).map(place -> hosts[place]).sorted().toArray();
      int stranded = restart(gone, hosts, site, now, hostOf);
      if (stranded != Estate.NONE) {
        notCovered.add(stranded);
      }
    }
    return new LossCheck(
        everySet && notCovered.isEmpty(),
        notCovered.stream().mapToInt(Integer::intValue).toArray());
  }

  /** The empty ones first. More empty ones than series and losses would add nothing. */
  private static int[] knownHosts(Estate estate, Occupancy now, int losses, int series) {
    return IntStream.concat(
            IntStream.range(0, estate.named().size()),
            IntStream.range(0, estate.types().size())
                .filter(type -> estate.types().get(type).count() != HostType.UNLIMITED)
                .flatMap(
                    type ->
                        estate
                            .hostsOf(type)
                            .filter(host -> host >= estate.named().size())
                            .limit((long) series + losses)))
        .boxed()
        .sorted(Comparator.comparing(host -> !now.isEmpty(host)))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  /** How many empty hosts, up to a number, could each take all of a host's series. */
  private static long takeOvers(int host, int[] hosts, Occupancy now, int most) {
    int[] residents = now.residents(host);
    return Arrays.stream(hosts)
        .takeWhile(now::isEmpty)
        .filter(spare -> now.admits(spare, residents))
        .limit(most)
        .count();
  }

  /**
   * The lost hosts are ascending. Returns that of a series without room, if any, and leaves all as
   * it was.
   */
  private static int restart(int[] gone, int[] hosts, Site site, Occupancy now, int[] hostOf) {
    int[] series =
        Arrays.stream(gone).flatMap(host -> Arrays.stream(now.residents(host))).toArray();
    List<int[]> bundles =
        Arrays.stream(series)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    one -> site.bundles().bundleOf()[one], TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(members -> members.stream().mapToInt(Integer::intValue).toArray())
            .sorted(Comparator.comparingDouble(members -> -size(members, site)))
            .toList();
    int stranded = Estate.NONE;
    for (int[] members : bundles) {
      int to =
          Arrays.stream(hosts)
              .filter(host -> Arrays.binarySearch(gone, host) < 0 && now.admits(host, members))
              .findFirst()
              .orElse(Estate.NONE);
      if (to == Estate.NONE) {
        stranded = hostOf[members[0]];
        break;
      }
      now.move(to, members);
    }
    Arrays.stream(series).forEach(one -> now.move(hostOf[one], one));
    return stranded;
  }

  /** The largest share of the largest host that the series ever need. */
  private static double size(int[] members, Site site) {
    double[] peaks = site.peaks(members);
    double[] largest = site.estate().largest();
    return IntStream.range(0, peaks.length)
        .mapToDouble(metric -> peaks[metric] > 0 ? peaks[metric] / largest[metric] : 0)
        .max()
        .orElseThrow();
  }
}
