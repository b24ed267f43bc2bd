package myrmex.colony.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.estate.Estate;

/**
 * Ends an order that falls short of its target, with moves that wait for no other: it repairs what
 * is broken, places the new series and empties hosts.
 */
final class DirectMoves {
  private final Transition transition;
  private final Site site;
  private final Occupancy now;
  private final List<Move> moves = new ArrayList<>();
  private final Set<Integer> hosts = new LinkedHashSet<>();
  private int movesLeft;

  /** Begins with as much of a safe order as the limit allows. */
  DirectMoves(Transition transition, List<Move> order, int mostMoves) {
    this.transition = transition;
    site = transition.site;
    now = transition.emptyHosts().with(transition.home);
    Arrays.stream(transition.hosts).forEach(hosts::add);
    movesLeft = mostMoves;
    for (Move move : order) {
      if (move.series().length > movesLeft) {
        break;
      }
      send(move.bundle(), move.to(), move.series());
    }
    for (int host : transition.hosts) {
      relieve(host);
    }
    for (int bundle : largestFirst(unsettled())) {
      settle(bundle);
    }
    if (fault().isEmpty()) {
      emptyHosts();
    }
  }

  List<Move> moves() {
    return moves;
  }

  int[] placement() {
    return now.placement();
  }

  /** What is still wrong, in words. */
  Optional<String> fault() {
    return unsettled().mapToObj(this::describe).findFirst();
  }

  private String describe(int bundle) {
    int[] members = site.members(bundle);
    int host = now.hostOf(members[0]);
    if (Arrays.stream(members).anyMatch(one -> now.hostOf(one) == Estate.NONE)) {
      return "no room for the new series " + site.names(members);
    }
    if (transition.spares.contains(host)) {
      return "%s on %s, which is to be a spare".formatted(site.names(members), site.hostName(host));
    }
    return site.rules()
        .brokenBy(now.placement(), site.estate())
        .findFirst()
        .map(rule -> "a rule broken (" + rule.text() + ")")
        .orElse(site.hostName(host) + " overloaded");
  }

  private IntStream unsettled() {
    return IntStream.range(0, site.bundles().size()).filter(bundle -> !isSettled(bundle));
  }

  private boolean isSettled(int bundle) {
    int[] members = site.members(bundle);
    int host = now.hostOf(members[0]);
    return host != Estate.NONE
        && absentFrom(host, bundle).length == 0
        && !transition.spares.contains(host)
        && now.admits(host, members, members);
  }

  private int[] presentOn(int host, int bundle) {
    return Arrays.stream(site.members(bundle)).filter(one -> now.hostOf(one) == host).toArray();
  }

  private int[] absentFrom(int host, int bundle) {
    return Arrays.stream(site.members(bundle)).filter(one -> now.hostOf(one) != host).toArray();
  }

  private int[] largestFirst(IntStream bundles) {
    TreeMap<Double, List<Integer>> byShare =
        bundles
            .boxed()
            .collect(
                Collectors.groupingBy(
                    bundle -> -site.share(site.members(bundle)),
                    TreeMap::new,
                    Collectors.toList()));
    return byShare.values().stream().flatMap(List::stream).mapToInt(Integer::intValue).toArray();
  }

  /** Takes off an overloaded host the bundles that relieve it most, and of equals the smallest. */
  private void relieve(int host) {
    List<Integer> left =
        transition
            .bundlesOn(host, now)
            .boxed()
            .sorted(transition::bySize)
            .collect(Collectors.toCollection(ArrayList::new));
    while (!left.isEmpty() && now.relief(host, now.residents(host)) > 0) {
      Integer bundle =
          Collections.max(
              left, Comparator.comparingDouble(own -> now.relief(host, presentOn(host, own))));
      left.remove(bundle);
      settle(bundle);
    }
  }

  /**
   * It tries the bundle's own hosts, the hosts that are on, those of either placement, and at last
   * one more of each type.
   */
  private void settle(int bundle) {
    if (isSettled(bundle)) {
      return;
    }
    int[] members = site.members(bundle);
    Stream.of(
            Arrays.stream(transition.running(bundle)).map(now::hostOf),
            IntStream.of(transition.target[members[0]]).filter(host -> !now.isEmpty(host)),
            hosts.stream().mapToInt(host -> host).filter(host -> !now.isEmpty(host)),
            IntStream.of(transition.target[members[0]]),
            hosts.stream().mapToInt(host -> host),
            site.types()
                .boxed()
                .sorted(Comparator.comparingDouble(type -> site.estate().types().get(type).cost()))
                .flatMapToInt(
                    type ->
                        site.estate().hostsOf(type).filter(host -> !hosts.contains(host)).limit(1)))
        .flatMapToInt(some -> some)
        .filter(
            host ->
                !transition.spares.contains(host)
                    && transition.awayFrom(host, bundle, now).length <= movesLeft
                    && now.admits(host, members, presentOn(host, bundle)))
        .findFirst()
        .ifPresent(host -> sendWhole(bundle, host));
  }

  private void sendWhole(int bundle, int host) {
    hosts.add(host);
    send(bundle, host, transition.awayFrom(host, bundle, now));
    now.move(host, absentFrom(host, bundle));
  }

  private void send(int bundle, int host, int[] series) {
    if (series.length > 0) {
      moves.add(Move.make(bundle, series, host, now));
      movesLeft -= series.length;
    }
  }

  /** It stops at the target's cost, since a target may leave room on purpose. */
  private void emptyHosts() {
    Estate estate = site.estate();
    double excess = estate.cost(now.placement()) - estate.cost(transition.target) * Site.TOLERANCE;
    List<Integer> easiestFirst =
        hosts.stream()
            .filter(host -> !now.isEmpty(host))
            .sorted(Comparator.comparingDouble(host -> runningOn(host) / estate.costOf(host)))
            .toList();
    Set<Integer> open = new LinkedHashSet<>();
    for (int place = easiestFirst.size() - 1; place >= 0; place--) {
      open.add(easiestFirst.get(place));
    }
    for (int host : easiestFirst) {
      if (excess > 0 && runningOn(host) <= movesLeft && empty(host, open)) {
        open.remove(host);
        excess -= estate.costOf(host);
      }
    }
  }

  private long runningOn(int host) {
    return Arrays.stream(now.residents(host))
        .filter(one -> transition.home[one] != Estate.NONE)
        .count();
  }

  private boolean empty(int host, Set<Integer> open) {
    int[] residents = now.residents(host);
    TreeMap<Integer, Integer> destinations = new TreeMap<>(transition::bySize);
    for (int bundle : largestFirst(transition.bundlesOn(host, now))) {
      int[] members = site.members(bundle);
      Optional<Integer> to =
          open.stream().filter(other -> other != host && now.admits(other, members)).findFirst();
      if (to.isEmpty()) {
        now.move(host, residents);
        return false;
      }
      now.move(to.get(), members);
      destinations.put(bundle, to.get());
    }
    now.move(host, residents);
    destinations.forEach(this::sendWhole);
    return true;
  }
}
