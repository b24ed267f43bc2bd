package myrmex.colony.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.HostType;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Demands;

/** Small sites, and what brute force says of them. */
final class Sites {
  private Sites() {}

  /** One metric at one time. */
  static Demands sizes(double capacity, double... sizes) {
    return new Demands(
        names(sizes.length),
        List.of("cpu"),
        new double[] {capacity},
        new long[1],
        Arrays.stream(sizes).mapToObj(size -> new double[] {size}).toList());
  }

  static List<String> names(int series) {
    return IntStream.range(0, series).mapToObj(one -> "s" + one).toList();
  }

  static HostType type(int count, double cost, double... capacity) {
    return new HostType("t" + (int) capacity[0], count, capacity, cost);
  }

  /** Every host is named, type by type. */
  static Estate named(HostType... types) {
    List<Estate.Host> hosts = new ArrayList<>();
    for (int type = 0; type < types.length; type++) {
      for (int one = 0; one < types[type].count(); one++) {
        hosts.add(new Estate.Host("h" + hosts.size(), type));
      }
    }
    return new Estate(List.of(types), hosts);
  }

  static Rules rules(Rules.Rule... rules) {
    return new Rules(List.of(rules));
  }

  /**
   * Two types, of which neither need be the larger, two metrics at two times, and all four rules.
   */
  static Site random(Random random, int series, int mostOfAType, int rules) {
    Estate estate =
        named(
            Stream.generate(
                    () ->
                        type(
                            1 + random.nextInt(mostOfAType),
                            1 + random.nextInt(3),
                            7 + random.nextInt(6),
                            7 + random.nextInt(6)))
                .limit(2)
                .toArray(HostType[]::new));
    List<Rules.Rule> all = new ArrayList<>();
    for (int rule = 0; rule < rules; rule++) {
      String text = "rule-" + rule + ".";
      int[] members = random.ints(0, series).distinct().limit(3).toArray();
      all.add(
          switch (random.nextInt(5)) {
            case 0 -> new Rules.Together(text, Arrays.copyOf(members, 2));
            case 1 -> new Rules.Pin(text, members[0], random.nextInt(estate.named().size()));
            case 2 ->
                new Rules.Provisioning(
                    text,
                    random.ints(series, 1, 6).asDoubleStream().toArray(),
                    random.ints(2, 8, 16).asDoubleStream().toArray());
            default -> new Rules.Limit(text, members, 1 + random.nextInt(2));
          });
    }
    // A series has at most one pin.
    List<Integer> pinned = new ArrayList<>();
    all.removeIf(
        rule ->
            rule instanceof Rules.Pin pin
                && (pinned.contains(pin.series()) || !pinned.add(pin.series())));
    return new Site(
        new Demands(
            names(series),
            List.of("cpu", "memory"),
            estate.largest(),
            new long[] {0, 1},
            Stream.generate(() -> random.ints(4, 0, 6).asDoubleStream().toArray())
                .limit(series)
                .toList()),
        estate,
        new Rules(all));
  }

  static boolean isValid(Site site, int[] hostOf) {
    return site.rules().brokenBy(hostOf, site.estate()).findAny().isEmpty()
        && site.demands().overloadedSteps(hostOf, site.estate()) == 0;
  }

  /** Whether any valid placement on the named hosts passes a test. */
  static boolean anyPlacement(Site site, Predicate<int[]> test) {
    int[] hostOf = new int[site.demands().size()];
    Arrays.fill(hostOf, Estate.NONE);
    return extend(site, hostOf, 0, test);
  }

  private static boolean extend(Site site, int[] hostOf, int one, Predicate<int[]> test) {
    if (one == hostOf.length) {
      return test.test(hostOf);
    }
    for (int host = 0; host < site.estate().named().size(); host++) {
      hostOf[one] = host;
      if (isValid(site, hostOf) && extend(site, hostOf, one + 1, test)) {
        return true;
      }
    }
    hostOf[one] = Estate.NONE;
    return false;
  }
}
