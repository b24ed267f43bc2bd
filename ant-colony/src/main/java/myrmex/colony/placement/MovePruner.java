package myrmex.colony.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import org.jspecify.annotations.Nullable;

/**
 * Takes moves out of a safe order, which stays safe. Without a move its bundle stays longer on the
 * host that it left, so only that host needs to be replayed.
 */
final class MovePruner {
  private final Transition transition;
  private final NavigableMap<Integer, Move> moves = new TreeMap<>();
  private final Map<Integer, NavigableSet<Integer>> movesOfHost = new HashMap<>();
  private final Map<Integer, NavigableSet<Integer>> movesOfBundle = new HashMap<>();
  private final Occupancy start;
  private final Occupancy end;
  private final Occupancy replay;

  /** The hosts that may have room for a bundle to stay. */
  private final NavigableSet<Integer> unchecked = new TreeSet<>();

  private int count;

  /** Room is kept for the new series on their hosts in the goal. */
  MovePruner(Transition transition, List<Move> order, int[] goal) {
    this.transition = transition;
    start = transition.emptyHosts().with(transition.home);
    int[] reached = transition.home.clone();
    for (int place = 0; place < order.size(); place++) {
      Move move = order.get(place);
      put(place, move);
      Arrays.stream(move.series()).forEach(one -> reached[one] = move.to());
    }
    Arrays.setAll(reached, one -> reached[one] == Estate.NONE ? goal[one] : reached[one]);
    end = transition.emptyHosts().with(reached);
    replay = transition.emptyHosts();
  }

  List<Move> moves() {
    return new ArrayList<>(moves.values());
  }

  int[] placement() {
    return end.placement();
  }

  int count() {
    return count;
  }

  boolean parks() {
    return movesOfBundle.values().stream().anyMatch(own -> own.size() > 1);
  }

  /** Leaves the placement as it is. */
  MovePruner dropNeedlessParking() {
    for (int place : List.copyOf(moves.descendingKeySet())) {
      if (moves.containsKey(place) && following(place) != null) {
        drop(place);
      }
    }
    return this;
  }

  /** Drops the moves that neither empty a host, nor repair one, nor make room for such a move. */
  MovePruner dropNeedlessMoves() {
    while (!unchecked.isEmpty()) {
      int host = unchecked.first();
      unchecked.remove(host);
      dropDepartures(host, !end.isEmpty(host));
    }
    return this;
  }

  /**
   * Keeps hosts on, first those that take the most moves for their cost, until few enough remain.
   */
  MovePruner trimTo(int mostMoves) {
    dropNeedlessMoves();
    List<Integer> emptied =
        Arrays.stream(transition.hosts)
            .filter(host -> end.isEmpty(host) && !of(movesOfHost, host).isEmpty())
            .boxed()
            .sorted(
                Comparator.comparingDouble(
                    host -> transition.site.estate().costOf(host) / departures(host)))
            .toList();
    for (int host : emptied) {
      if (count > mostMoves) {
        dropDepartures(host, true);
        dropNeedlessMoves();
      }
    }
    return this;
  }

  private long departures(int host) {
    return of(movesOfHost, host).stream().filter(place -> move(place).to() != host).count();
  }

  private void dropDepartures(int host, boolean mayEndThere) {
    for (int place : List.copyOf(of(movesOfHost, host).descendingSet())) {
      if (moves.containsKey(place)
          && move(place).from()[0] == host
          && (following(place) != null || (mayEndThere && !transition.spares.contains(host)))) {
        drop(place);
      }
    }
  }

  private void drop(int place) {
    Move move = move(place);
    int host = move.from()[0];
    Integer next = following(place);
    int[] whole =
        next == null ? transition.site.members(move.bundle()) : transition.running(move.bundle());
    if (move.series().length < whole.length
        || Arrays.stream(move.from()).anyMatch(from -> from != host)
        || (next == null && !end.admits(host, whole))
        || !canStay(host, place, next == null ? Integer.MAX_VALUE : next)) {
      return;
    }
    remove(place);
    if (next == null) {
      end.move(host, whole);
    } else {
      int to = remove(next).to();
      if (to != host) {
        put(next, new Move(move.bundle(), move.series(), move.from(), to));
      }
    }
  }

  /** Whether all that come to a host between two places still fit, without the first's move. */
  private boolean canStay(int host, int after, int before) {
    replay.move(host, start.residents(host));
    boolean fits = true;
    for (int place : of(movesOfHost, host).headSet(before)) {
      Move move = move(place);
      if (move.to() == host) {
        fits = place < after || replay.admits(host, move.series());
        if (!fits) {
          break;
        }
        replay.move(host, move.series());
      } else if (place != after) {
        replay.move(Estate.NONE, move.series());
      }
    }
    replay.move(Estate.NONE, replay.residents(host));
    return fits;
  }

  private @Nullable Integer following(int place) {
    return of(movesOfBundle, move(place).bundle()).higher(place);
  }

  private Move move(int place) {
    return Objects.requireNonNull(moves.get(place));
  }

  private void put(int place, Move move) {
    moves.put(place, move);
    count += move.series().length;
    of(movesOfBundle, move.bundle()).add(place);
    hostsOf(move).forEach(host -> of(movesOfHost, host).add(place));
    hostsOf(move).forEach(unchecked::add);
  }

  private Move remove(int place) {
    Move move = move(place);
    moves.remove(place);
    count -= move.series().length;
    of(movesOfBundle, move.bundle()).remove(place);
    hostsOf(move).forEach(host -> of(movesOfHost, host).remove(place));
    unchecked.add(move.to());
    return move;
  }

  private static IntStream hostsOf(Move move) {
    return IntStream.concat(Arrays.stream(move.from()), IntStream.of(move.to()));
  }

  private static NavigableSet<Integer> of(Map<Integer, NavigableSet<Integer>> index, int key) {
    return index.computeIfAbsent(key, unused -> new TreeSet<>());
  }
}
