package myrmex.colony.packing;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;

/** Chooses the hosts of the next attempt, and where its bundles start. */
final class AttemptPlanner {
  /**
   * The hosts, ascending, and each bundle's place among them or {@link Estate#NONE}.
   *
   * @param level how often such an attempt has failed before
   */
  record Start(int[] hosts, int[] hostOf, int level) {}

  private final PackProblem problem;
  private final Estate estate;
  private final int[] best;
  private final int[] used;
  private final int[] mix;

  /** For each host in use, the moves that it takes to empty it. */
  private final int[] moves;

  /** For each type, the places in {@link #used} of those that may close, the easiest first. */
  private final List<int[]> closable = new ArrayList<>();

  /** For each host that has been emptied, the moves that opening it again would take back. */
  private final Int2IntOpenHashMap refunds = new Int2IntOpenHashMap();

  AttemptPlanner(PackProblem problem, int[] best) {
    this.problem = problem;
    this.best = best;
    estate = problem.estate();
    used = HostNumbers.used(best);
    mix = HostNumbers.mix(used, estate);
    moves = new int[used.length];
    double[] volume = new double[used.length];
    long[] load = new long[used.length];
    boolean[] pinned = new boolean[used.length];
    Homes homes = problem.homes();
    for (int one = 0; one < best.length; one++) {
      int place = Arrays.binarySearch(used, best[one]);
      if (place >= 0) {
        pinned[place] |= problem.pinnedTo()[one] != Estate.NONE;
        for (int weight : problem.weights().ofSeries().get(one)) {
          load[place] += weight;
        }
        if (homes != null) {
          int own = best[one];
          int next = homes.main(one, host -> host != own && Arrays.binarySearch(used, host) >= 0);
          moves[place] += homes.moves(one, next) - homes.moves(one, own);
          volume[place] += homes.volume(one, next) - homes.volume(one, own);
          int home = homes.main(one);
          if (home != Estate.NONE
              && problem.pinnedTo()[one] == Estate.NONE
              && Arrays.binarySearch(used, home) < 0) {
            refunds.addTo(home, homes.moves(one, best[one]) - homes.moves(one, home));
          }
        }
      }
    }
    Comparator<Integer> easiest =
        Comparator.<Integer>comparingInt(place -> moves[place])
            .thenComparingDouble(place -> volume[place])
            .thenComparingLong(place -> load[place]);
    int[] ranked = IntStream.range(0, used.length).filter(place -> !pinned[place]).toArray();
    IntArrays.stableSort(ranked, easiest::compare);
    for (int type = 0; type < mix.length; type++) {
      int own = type;
      closable.add(
          Arrays.stream(ranked).filter(place -> estate.typeOf(used[place]) == own).toArray());
    }
  }

  /**
   * Bisects the cost, between the best placement and the last failure or the bound, and then tries
   * the mixes near the best in turn. Empty if there is nothing better to try.
   */
  Optional<Start> next(double failedAt, int failures) {
    if (!problem.isAnswer(best)) {
      return isPastRepair() ? Optional.empty() : Optional.of(onAllHosts(failures));
    }
    MixChoices choices = new MixChoices(problem, mix);
    Optional<int[]> halfway =
        problem.localSearchOnly() ? Optional.empty() : choices.halfway(failedAt);
    Homes homes = problem.homes();
    if (homes != null) {
      return withinMoves(homes, halfway, choices.near(), failures);
    }
    if (halfway.isPresent()) {
      int[] hosts = hostsOf(halfway.get(), 0);
      return Optional.of(
          new Start(
              hosts,
              ClusterSpread.assign(problem, hosts, places(problem.pinnedTo(), hosts)),
              failures));
    }
    List<int[]> near = choices.near();
    if (near.isEmpty()) {
      return Optional.empty();
    }
    // Each level tries more of the mixes, and for longer.
    int level = 0;
    int turn = failures;
    while (turn >= Math.min(near.size(), 3 * (level + 1))) {
      turn -= Math.min(near.size(), 3 * ++level);
    }
    return Optional.of(from(best, hostsOf(near.get(turn), 0), level));
  }

  /** Whether the pins, the bundles and a move from each overloaded host are too many moves. */
  private boolean isPastRepair() {
    Homes homes = problem.homes();
    if (homes == null) {
      return false;
    }
    int[] running = GreedyStart.running(problem.pinnedTo(), homes);
    HostLoads loads = new HostLoads(problem.weights(), estate, running);
    // A bundle that runs on several hosts may go to another of them with no more moves.
    long overloaded =
        loads.hosts().stream()
            .map(host -> host.members)
            .filter(members -> members.intStream().anyMatch(one -> loads.reliefBy(one) > 0))
            .filter(
                members ->
                    members.intStream().allMatch(one -> homes.moves(one, homes.main(one)) == 0))
            .count();
    return homes.moves(running) + overloaded > homes.mostMoves();
  }

  /** For a first placement. Of a type that never runs out, it takes enough for those in need. */
  private Start onAllHosts(int failures) {
    Homes homes = problem.homes();
    int[] start = homes == null ? best : GreedyStart.running(problem.pinnedTo(), homes);
    IntSet hosts = new IntOpenHashSet(used);
    if (homes != null) {
      homes.hosts().forEach(own -> hosts.addAll(IntArrayList.wrap(own)));
    }
    int[] have = HostNumbers.mix(hosts.toIntArray(), estate);
    long spare = (PackProblem.unplaced(best) + 1) << Math.min(failures, 20);
    for (int type = 0; type < mix.length; type++) {
      int more = (int) Math.min(spare, Math.max(0, problem.relaxation().most()[type] - have[type]));
      hosts.addAll(IntArrayList.wrap(HostNumbers.unused(estate, type, hosts, more)));
    }
    return from(start, HostNumbers.used(hosts.toIntArray()), failures / 2);
  }

  /**
   * Closes the hosts that save the most for each move. After each failure it takes the next mix,
   * and after all of them it passes over one more host.
   */
  private Optional<Start> withinMoves(
      Homes homes, Optional<int[]> halfway, List<int[]> near, int failures) {
    int left = homes.mostMoves() - homes.moves(best);
    // With several types, the way to the bound's mix is not the best use of few moves.
    if (halfway.isPresent() && (mix.length == 1 || homes.mostMoves() >= best.length)) {
      for (int[] fewer = halfway.get(); problem.compare(fewer, mix) < 0; fewer = nearer(fewer)) {
        if (movesTo(fewer, 0) <= left && failures == 0) {
          return Optional.of(migrating(homes, fewer, 0, 0));
        }
      }
    }
    double cost = problem.cost(mix);
    List<int[]> affordable =
        near.stream()
            .filter(other -> movesTo(other, 0) <= left)
            .sorted(
                Comparator.comparingDouble(
                    other -> (problem.cost(other) - cost) / Math.max(0.5, movesTo(other, 0))))
            .toList();
    if (affordable.isEmpty()) {
      return Optional.empty();
    }
    int[] chosen = affordable.get(failures % affordable.size());
    int passed = failures / affordable.size() % used.length;
    while (movesTo(chosen, passed) > left) {
      passed--;
    }
    return Optional.of(migrating(homes, chosen, passed, failures / affordable.size() / 2));
  }

  private int[] nearer(int[] other) {
    return IntStream.range(0, mix.length)
        .map(type -> mix[type] + (other[type] - mix[type]) / 2)
        .toArray();
  }

  /** The places of the hosts that close for a mix, after so many of each type are passed over. */
  private IntStream closing(int[] other, int passed) {
    return IntStream.range(0, mix.length)
        .filter(type -> other[type] < mix[type])
        .flatMap(
            type -> {
              int[] ranked = closable.get(type);
              int count = mix[type] - other[type];
              int first = Math.min(passed, ranked.length - count);
              return Arrays.stream(ranked, first, first + count);
            });
  }

  private int movesTo(int[] other, int passed) {
    return closing(other, passed).map(place -> moves[place]).sum()
        - reopening(other).map(refunds::get).sum();
  }

  /** The emptied hosts that open for a mix, before any new one does. */
  private IntStream reopening(int[] other) {
    return IntStream.range(0, mix.length)
        .filter(type -> other[type] > mix[type])
        .flatMap(
            type ->
                refunds
                    .keySet()
                    .intStream()
                    .filter(host -> estate.typeOf(host) == type)
                    .boxed()
                    .sorted(
                        Comparator.<Integer>comparingInt(host -> -refunds.get((int) host))
                            .thenComparingInt(host -> host))
                    .mapToInt(Integer::intValue)
                    .limit(other[type] - mix[type]));
  }

  /** A bundle goes back to a host on which it ran, if that opens again or its own closes. */
  private Start migrating(Homes homes, int[] other, int passed, int level) {
    IntSet reopened = IntOpenHashSet.toSet(reopening(other));
    int[] hosts = hostsOf(other, passed);
    IntPredicate open = host -> Arrays.binarySearch(hosts, host) >= 0;
    int[] start = best.clone();
    for (int one = 0; one < start.length; one++) {
      if (problem.pinnedTo()[one] == Estate.NONE && reopened.contains(homes.main(one))) {
        start[one] = homes.main(one);
      } else if (!open.test(best[one])) {
        start[one] = homes.main(one, open);
      }
    }
    return from(start, hosts, level);
  }

  private int[] hostsOf(int[] other, int passed) {
    IntSet hosts = new IntOpenHashSet(used);
    reopening(other).forEach(hosts::add);
    int[] have = HostNumbers.mix(hosts.toIntArray(), estate);
    for (int type = 0; type < mix.length; type++) {
      hosts.addAll(
          IntArrayList.wrap(
              HostNumbers.unused(estate, type, hosts, Math.max(0, other[type] - have[type]))));
    }
    closing(other, passed).forEach(place -> hosts.remove(used[place]));
    return HostNumbers.used(hosts.toIntArray());
  }

  private static Start from(int[] placement, int[] hosts, int level) {
    return new Start(hosts, places(placement, hosts), level);
  }

  /** Each host's place among these, or {@link Estate#NONE}. */
  static int[] places(int[] numbers, int[] hosts) {
    int[] places = new int[numbers.length];
    for (int one = 0; one < places.length; one++) {
      places[one] = Math.max(Estate.NONE, Arrays.binarySearch(hosts, numbers[one]));
    }
    return places;
  }
}
