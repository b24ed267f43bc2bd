package myrmex.colony.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Migration;
import myrmex.colony.placement.Backtracking.Outcome;
import myrmex.core.BadInputException;
import org.jspecify.annotations.Nullable;

/** Chooses the hosts to set aside, by what first fit costs on the rest. */
final class ReservationSearch {
  private static final int MOST_CANDIDATES = 200;

  /** Over all the candidates that are packed. */
  private static final int MOST_SERIES_PACKED = 200_000;

  private static final long MOST_TRIALS = 20_000;

  /**
   * @param unplaced the bundles for which first fit found no host
   * @param displaced the running series that it disturbs, if they would take most of the moves
   */
  private record Trial(Reservation reservation, int unplaced, int displaced, double cost) {}

  private final Site site;
  private final int losses;
  private final int mostMoves;
  private final Map<Integer, List<Integer>> running;

  /** Of each type, up to N hosts, from the best to set aside. */
  private final List<int[]> available;

  /** From the largest. */
  private final int[] types;

  ReservationSearch(Site site, int losses, @Nullable Migration migration) {
    this.site = site;
    this.losses = losses;
    int[] home = migration == null ? new int[0] : migration.home();
    mostMoves = migration == null ? 0 : migration.mostMoves();
    running =
        IntStream.range(0, home.length)
            .filter(one -> home[one] != Estate.NONE)
            .boxed()
            .collect(Collectors.groupingBy(one -> home[one]));
    Set<Integer> pinned =
        site.rules().of(Rules.Pin.class).stream().map(Rules.Pin::host).collect(Collectors.toSet());
    Estate estate = site.estate();
    available =
        IntStream.range(0, estate.types().size())
            .mapToObj(
                type ->
                    estate
                        .hostsOf(type)
                        .limit((long) estate.named().size() + losses)
                        .filter(host -> !pinned.contains(host))
                        .boxed()
                        .sorted(
                            Comparator.<Integer>comparingInt(
                                    host -> running.getOrDefault(host, List.of()).size())
                                .thenComparing(Comparator.reverseOrder()))
                        .limit(losses)
                        .mapToInt(Integer::intValue)
                        .toArray())
            .toList();
    types =
        site.types()
            .boxed()
            .sorted((type, other) -> Arrays.compare(site.room(other), site.room(type)))
            .mapToInt(Integer::intValue)
            .toArray();
  }

  Reservation best() {
    long free = available.stream().mapToLong(hosts -> hosts.length).sum();
    if (free < losses || site.hostCount() <= losses) {
      throw new BadInputException(
          "--spare %d needs that many empty hosts beside those in use, and the estate has %d%s."
              .formatted(
                  losses,
                  site.hostCount(),
                  free < Math.min(losses, site.hostCount())
                      ? ", of which %d have no pinned series".formatted(free)
                      : ""));
    }
    List<Reservation> possible = new ArrayList<>();
    List<BadInputException> refusals = new ArrayList<>();
    int most = Math.max(3, MOST_SERIES_PACKED / site.demands().size());
    for (List<Integer> counts : candidates()) {
      if (possible.size() < most) {
        Reservation reservation = reserve(counts);
        try {
          Conflicts.check(site.demands(), reservation.estate(), reservation.rules());
          possible.add(reservation);
        } catch (BadInputException refusal) {
          refusals.add(reservation.refusal(refusal));
        }
      }
    }
    if (possible.isEmpty()) {
      throw refusals.get(0);
    }
    return possible.size() == 1
        ? possible.get(0)
        : possible.stream()
            .map(this::pack)
            .min(
                Comparator.comparingInt(Trial::unplaced)
                    .thenComparingInt(Trial::displaced)
                    .thenComparingDouble(Trial::cost))
            .orElseThrow()
            .reservation();
  }

  /**
   * How many of each type to set aside: a cover of every type, then N of one type, then mixtures.
   */
  private Set<List<Integer>> candidates() {
    Set<List<Integer>> candidates = new LinkedHashSet<>();
    int[] counts = new int[available.size()];
    for (int type : types) {
      double[] room = site.room(type);
      int[] larger =
          Arrays.stream(types)
              .filter(other -> Reservation.coverage(site.room(other), room) == 1)
              .toArray();
      int missing = losses - Arrays.stream(larger).map(other -> counts[other]).sum();
      for (int place = larger.length - 1; place >= 0 && missing > 0; place--) {
        int more = Math.min(missing, available.get(larger[place]).length - counts[larger[place]]);
        counts[larger[place]] += more;
        missing -= more;
      }
    }
    candidates.add(Arrays.stream(counts).boxed().toList());
    for (int type : types) {
      if (available.get(type).length == losses) {
        candidates.add(
            IntStream.range(0, counts.length)
                .mapToObj(other -> other == type ? losses : 0)
                .toList());
      }
    }
    mix(new int[counts.length], 0, losses, candidates);
    return candidates;
  }

  private void mix(int[] counts, int place, int missing, Set<List<Integer>> candidates) {
    if (missing == 0) {
      candidates.add(Arrays.stream(counts).boxed().toList());
    } else if (Arrays.stream(types, place, types.length)
            .map(type -> available.get(type).length)
            .sum()
        >= missing) {
      int type = types[place];
      for (int count = Math.min(missing, available.get(type).length);
          count >= 0 && candidates.size() < MOST_CANDIDATES;
          count--) {
        counts[type] = count;
        mix(counts, place + 1, missing - count, candidates);
      }
      counts[type] = 0;
    }
  }

  private Reservation reserve(List<Integer> counts) {
    return new Reservation(
        site,
        IntStream.range(0, counts.size())
            .flatMap(type -> Arrays.stream(available.get(type), 0, counts.get(type)))
            .toArray(),
        losses);
  }

  private Trial pack(Reservation reservation) {
    Site rest = new Site(site.demands(), reservation.estate(), reservation.rules(), site.bundles());
    List<Rules.Provisioning> provisioning = rest.rules().of(Rules.Provisioning.class);
    int displaced = 0;
    for (Map.Entry<Integer, List<Integer>> host : running.entrySet()) {
      int[] series = host.getValue().stream().mapToInt(Integer::intValue).toArray();
      if (reservation.isReserved(host.getKey())
          || !rest.holds(
              site.estate().typeOf(host.getKey()), site.peaks(series), series, provisioning)) {
        displaced += series.length;
      }
    }
    Backtracking search = new Backtracking(rest, IntStream.range(0, site.demands().size()));
    double cost = 0;
    if (search.search(MOST_TRIALS) == Outcome.FOUND) {
      int[] hostOf = reservation.restore(search.placement());
      cost =
          site.estate().cost(hostOf)
              + site.estate()
                  .cost(
                      SpareCover.cheapest(
                              site, hostOf, losses, (host, series) -> site.peaks(series))
                          .orElseThrow());
    }
    return new Trial(
        reservation,
        site.bundles().size() - search.deepest(),
        displaced > mostMoves / 2 ? displaced : 0,
        cost);
  }
}
