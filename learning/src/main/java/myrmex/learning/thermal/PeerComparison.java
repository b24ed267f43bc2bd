package myrmex.learning.thermal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Finds the servers that run hotter or draw more than their peers, at equal load and inlet
 * temperature. In each band of load, power sorts the servers into kinds, and temperatures are
 * compared within a kind.
 */
final class PeerComparison {
  private static final double LEAST_DEGREES = 5;
  private static final double LEAST_WATTS = 15;
  private static final double LEAST_POWER_SHARE = 0.05;

  /** This share of the servers, or this many, are a kind of their own if they stand apart. */
  private static final double KIND_SHARE = 0.15;

  private static final int SURE_KIND = 24;

  /** A band needs a third of the room, or this many: with fewer, a second kind looks faulty. */
  private static final int AMPLE_PEERS = 30;

  /** A server must stand out in bands that hold this share of its compared points. */
  private static final double LEAST_POINT_SHARE = 1.0 / 3;

  private record Reading(String server, int band, int points, ThermalState heat) {}

  private record Excess(Suspect suspect, int points) {}

  private final Map<String, Integer> comparedPoints = new LinkedHashMap<>();
  private final List<Excess> excesses = new ArrayList<>();

  PeerComparison(List<LoadProfile> profiles, InletEffect effect) {
    int fewest = Math.max(Norm.FEWEST_SERVERS, Math.min(AMPLE_PEERS, profiles.size() / 3));
    for (int band = 0; band <= LoadProfile.BANDS; band++) {
      List<Reading> readings = new ArrayList<>();
      for (LoadProfile profile : profiles) {
        LoadProfile.Band seen = profile.bands().get(band);
        if (seen != null) {
          readings.add(
              new Reading(
                  profile.server(), band, seen.points(), seen.at(Inspection.INLET_C, effect)));
        }
      }
      if (readings.size() >= fewest) {
        compare(readings);
      }
    }
  }

  /** The smallest difference in power that is worth naming, among servers that draw this much. */
  static double leastWatts(double powerW) {
    return Math.max(LEAST_WATTS, LEAST_POWER_SHARE * powerW);
  }

  private void compare(List<Reading> readings) {
    readings.forEach(one -> comparedPoints.merge(one.server, one.points, Integer::sum));
    int kindSize =
        Math.max(
            Norm.FEWEST_SERVERS,
            Math.min(SURE_KIND, (int) Math.ceil(KIND_SHARE * readings.size())));
    double[] watts = readings.stream().mapToDouble(one -> one.heat.powerW()).toArray();
    List<Norm> byPower = Norm.ofKinds(watts, leastWatts(StatUtils.percentile(watts, 50)), kindSize);
    Map<Norm, List<Reading>> kinds = new LinkedHashMap<>();
    for (Reading one : readings) {
      check(one, Suspect.Reason.DRAWS_MORE, one.heat.powerW(), byPower);
      kinds.computeIfAbsent(nearest(byPower, one.heat.powerW()), k -> new ArrayList<>()).add(one);
    }
    for (List<Reading> kind : kinds.values()) {
      double[] degrees = kind.stream().mapToDouble(one -> one.heat.tempC()).toArray();
      List<Norm> byTemp = Norm.ofKinds(degrees, LEAST_DEGREES, kindSize);
      kind.forEach(one -> check(one, Suspect.Reason.HOTTER, one.heat.tempC(), byTemp));
    }
  }

  private static Norm nearest(List<Norm> kinds, double value) {
    return kinds.stream()
        .min(Comparator.comparingDouble(kind -> Math.abs(value - kind.median())))
        .orElseThrow();
  }

  /** A value that fits no kind is measured against the next kind below it. */
  private void check(Reading one, Suspect.Reason reason, double value, List<Norm> kinds) {
    if (kinds.stream().noneMatch(kind -> kind.holds(value))) {
      kinds.stream()
          .filter(kind -> kind.median() < value)
          .max(Comparator.comparingDouble(Norm::median))
          .map(
              peers ->
                  new Suspect(
                      one.server,
                      reason,
                      value - peers.median(),
                      peers.limit(),
                      LoadProfile.cpuPct(one.band)))
          .ifPresent(suspect -> excesses.add(new Excess(suspect, one.points)));
    }
  }

  /** How many servers had peers at some load. */
  int compared() {
    return comparedPoints.size();
  }

  /** In no particular order. */
  List<Suspect> suspects() {
    return excesses.stream()
        .collect(Collectors.groupingBy(one -> List.of(one.suspect.server(), one.suspect.reason())))
        .values()
        .stream()
        .flatMap(bands -> ifLasting(bands).stream())
        .toList();
  }

  /** With the figures of the band that has the most points; of equal ones, the highest. */
  private Optional<Suspect> ifLasting(List<Excess> bands) {
    int points = bands.stream().mapToInt(Excess::points).sum();
    return bands.stream()
        .max(Comparator.comparingInt(Excess::points).thenComparing(one -> one.suspect.cpuPct()))
        .map(Excess::suspect)
        .filter(one -> points >= LEAST_POINT_SHARE * comparedPoints.getOrDefault(one.server(), 0));
  }
}
