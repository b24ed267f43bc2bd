package myrmex.colony.placement;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.HostType;
import myrmex.colony.estate.Rules;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;

/**
 * A proof, found without a search, that no placement exists.
 *
 * @param rules enough for the proof, and perhaps more
 */
record Contradiction(String reason, List<Rules.Rule> rules) {
  static Optional<Contradiction> in(Site site) {
    return Stream.<Function<Site, Optional<Contradiction>>>of(
            Contradiction::inPins,
            Contradiction::inLimits,
            Contradiction::inSizes,
            Contradiction::inTotals)
        .flatMap(proof -> proof.apply(site).stream())
        .findFirst();
  }

  /** With the rules that tie these series to others or to hosts. */
  private static Optional<Contradiction> about(
      Site site, int[] series, String reason, List<? extends Rules.Rule> broken) {
    int[] bundleOf = site.bundles().bundleOf();
    boolean[] involved = new boolean[site.bundles().size()];
    Arrays.stream(series).forEach(one -> involved[bundleOf[one]] = true);
    List<Rules.Rule> rules = new ArrayList<>(broken);
    for (Rules.Rule rule : site.rules().all()) {
      if ((rule instanceof Rules.Pin pin && involved[bundleOf[pin.series()]])
          || (rule instanceof Rules.Together together
              && Arrays.stream(together.members()).anyMatch(one -> involved[bundleOf[one]]))) {
        rules.add(rule);
      }
    }
    return Optional.of(new Contradiction(reason, rules));
  }

  /** The host of each bundle that is pinned. Of two pins, it takes the first. */
  private static Map<Integer, Integer> pinnedHosts(Site site) {
    Map<Integer, Integer> hosts = new TreeMap<>();
    site.rules()
        .of(Rules.Pin.class)
        .forEach(pin -> hosts.putIfAbsent(site.bundles().bundleOf()[pin.series()], pin.host()));
    return hosts;
  }

  private static Optional<Contradiction> inPins(Site site) {
    Map<Integer, Integer> hosts = pinnedHosts(site);
    for (Rules.Pin pin : site.rules().of(Rules.Pin.class)) {
      int bundle = site.bundles().bundleOf()[pin.series()];
      int host = hosts.getOrDefault(bundle, Estate.NONE);
      if (host != pin.host()) {
        return about(
            site,
            site.members(bundle),
            "%s would have to be on both %s and %s"
                .formatted(
                    site.names(site.members(bundle)),
                    site.hostName(host),
                    site.hostName(pin.host())),
            List.of());
      }
    }
    Map<Integer, List<int[]>> byHost = new TreeMap<>();
    hosts.forEach(
        (bundle, host) ->
            byHost.computeIfAbsent(host, unused -> new ArrayList<>()).add(site.members(bundle)));
    List<Rules.Provisioning> provisioning = site.rules().of(Rules.Provisioning.class);
    for (Map.Entry<Integer, List<int[]>> host : byHost.entrySet()) {
      int[] series = host.getValue().stream().flatMapToInt(Arrays::stream).toArray();
      int type = site.estate().typeOf(host.getKey());
      if (!site.holds(type, site.peaks(series), series, provisioning)) {
        return about(
            site,
            series,
            "%s cannot hold %s: %s"
                .formatted(
                    site.hostName(host.getKey()), site.names(series), excess(site, type, series)),
            provisioning);
      }
    }
    return Optional.empty();
  }

  private static Optional<Contradiction> inLimits(Site site) {
    Map<Integer, Integer> hosts = pinnedHosts(site);
    int[] bundleOf = site.bundles().bundleOf();
    for (Rules.Limit rule : site.rules().of(Rules.Limit.class)) {
      // Members must share a host if they have one key: their pinned host, or else ~bundle.
      Map<Integer, List<Integer>> sharing =
          Arrays.stream(rule.members())
              .boxed()
              .collect(
                  Collectors.groupingBy(one -> hosts.getOrDefault(bundleOf[one], ~bundleOf[one])));
      for (List<Integer> members : sharing.values()) {
        if (members.size() > rule.most()) {
          int[] series = members.stream().mapToInt(Integer::intValue).toArray();
          return about(
              site, series, site.names(series) + " would have to share a host", List.of(rule));
        }
      }
      long needed = (rule.members().length + rule.most() - 1L) / Math.max(1, rule.most());
      if (needed > site.hostCount()) {
        return Optional.of(
            new Contradiction(
                "%s need %d hosts, and there are %d"
                    .formatted(site.names(rule.members()), needed, site.hostCount()),
                List.of(rule)));
      }
    }
    return Optional.empty();
  }

  private static Optional<Contradiction> inSizes(Site site) {
    List<Rules.Provisioning> provisioning = site.rules().of(Rules.Provisioning.class);
    for (int[] series : site.bundles().members()) {
      double[] peaks = site.peaks(series);
      if (site.types().noneMatch(type -> site.holds(type, peaks, series, provisioning))) {
        return about(
            site,
            series,
            "no host can hold "
                + site.names(series)
                + site.types()
                    .limit(3)
                    .mapToObj(
                        type ->
                            "; on type %s, %s"
                                .formatted(
                                    BadInputException.quote(site.estate().types().get(type).name()),
                                    excess(site, type, series)))
                    .collect(Collectors.joining()),
            provisioning);
      }
    }
    return Optional.empty();
  }

  /** Why a type does not hold the series. */
  private static String excess(Site site, int type, int[] series) {
    double[] peaks = site.peaks(series);
    double[] capacity = site.estate().types().get(type).capacity();
    return Stream.concat(
            IntStream.range(0, peaks.length)
                .filter(metric -> peaks[metric] > capacity[metric] * Site.TOLERANCE)
                .mapToObj(
                    metric ->
                        over(
                            site.demands().metrics().get(metric), peaks[metric], capacity[metric])),
            site.rules().of(Rules.Provisioning.class).stream()
                .filter(
                    rule -> Site.provisioned(rule, series) > rule.limits()[type] * Site.TOLERANCE)
                .map(
                    rule ->
                        over(
                            "the provisioned size",
                            Site.provisioned(rule, series),
                            rule.limits()[type])))
        .findFirst()
        .orElseThrow();
  }

  private static String over(String what, double amount, double limit) {
    return "%s reaches %s of %s".formatted(what, rounded(amount), rounded(limit));
  }

  private static Optional<Contradiction> inTotals(Site site) {
    int[] all = IntStream.range(0, site.demands().size()).toArray();
    List<HostType> types = site.estate().types();
    double[] peaks = site.peaks(all);
    for (int metric = 0; metric < peaks.length; metric++) {
      int own = metric;
      double room = types.stream().mapToDouble(type -> type.count() * type.capacity()[own]).sum();
      if (peaks[metric] > room * Site.TOLERANCE) {
        return Optional.of(
            new Contradiction(
                "on the %s in all, %s"
                    .formatted(
                        site.hostsInWords(),
                        over(site.demands().metrics().get(metric), peaks[metric], room)),
                List.of()));
      }
    }
    for (Rules.Provisioning rule : site.rules().of(Rules.Provisioning.class)) {
      double room =
          site.types().mapToDouble(type -> types.get(type).count() * rule.limits()[type]).sum();
      double sizes = Site.provisioned(rule, all);
      if (sizes > room * Site.TOLERANCE) {
        return Optional.of(
            new Contradiction(
                "on the %s in all, %s"
                    .formatted(site.hostsInWords(), over("the provisioned size", sizes, room)),
                List.of(rule)));
      }
    }
    return Optional.empty();
  }

  /** It hides the error of adding doubles. */
  private static String rounded(double sum) {
    return TypedNumber.format(new BigDecimal(sum, new MathContext(12)).doubleValue());
  }
}
