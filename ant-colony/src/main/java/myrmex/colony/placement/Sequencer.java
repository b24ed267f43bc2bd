package myrmex.colony.placement;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import myrmex.colony.estate.Estate;

/**
 * Makes the moves that are possible, the smallest first, and breaks each deadlock by parking a
 * bundle. It knows no limit on moves.
 */
final class Sequencer {
  /** Which of the possible moves wait. Each needs less room than the one before. */
  enum Policy {
    /** None. */
    SMALLEST_FIRST,
    /** Those that no cycle of moves waits for. They would only take up room. */
    CYCLES_FIRST,
    /** Also those to a host that starts empty, which is kept for parking. */
    KEEP_ROOM
  }

  /** For one bundle. It keeps the search finite. */
  private static final int MOST_PARKINGS = 3;

  private final Transition transition;
  private final boolean mayRedirect;
  private final Occupancy now;
  private final Occupancy end;
  private final int[] parkings;
  private final boolean[] triedElsewhere;
  private final NavigableSet<Integer> pending;

  // Those for which something has changed since a move, a redirection or a parking was last tried.
  private final NavigableSet<Integer> untried;
  private final NavigableSet<Integer> toRedirect;
  private final NavigableSet<Integer> toPark;

  private final Map<Integer, NavigableSet<Integer>> waiting = new HashMap<>();
  private final List<Move> moves = new ArrayList<>();
  private final Set<Integer> held = new HashSet<>();

  /** A search of every host for these at every deadlock would be slow. */
  private final BitSet foundNoRoom = new BitSet();

  private int movesAtRetry;
  private int clearing = Estate.NONE;

  /**
   * @param mayRedirect whether a bundle that is stuck may end on another of the goal's hosts
   */
  Sequencer(Transition transition, int[] goal, Policy policy, boolean mayRedirect) {
    this.transition = transition;
    this.mayRedirect = mayRedirect;
    now = transition.emptyHosts().with(transition.home);
    end = transition.emptyHosts().with(goal);
    parkings = new int[transition.site.bundles().size()];
    triedElsewhere = new boolean[parkings.length];
    pending = new TreeSet<>(transition::bySize);
    untried = new TreeSet<>(transition::bySize);
    toRedirect = new TreeSet<>(transition::bySize);
    toPark = new TreeSet<>(transition::bySize);
    for (int bundle = 0; bundle < parkings.length; bundle++) {
      enqueue(bundle);
    }
    List<Integer> deferred = policy == Policy.SMALLEST_FIRST ? List.of() : deferOutsideCycles();
    if (policy == Policy.KEEP_ROOM) {
      Arrays.stream(transition.hosts).filter(now::isEmpty).forEach(held::add);
    }
    run();
    held.clear();
    deferred.forEach(this::enqueue);
    run();
  }

  private void run() {
    do {
      makePossibleMoves();
    } while (!pending.isEmpty() && ((mayRedirect && redirectOne()) || parkOne() || retry()));
  }

  /** Takes out, again and again, the bundles on hosts for which nobody waits. */
  private List<Integer> deferOutsideCycles() {
    List<Integer> deferred = new ArrayList<>();
    Deque<Integer> hosts = new ArrayDeque<>(Arrays.stream(transition.hosts).boxed().toList());
    while (!hosts.isEmpty()) {
      for (int bundle : transition.bundlesOn(hosts.pop(), now).toArray()) {
        if (pending.contains(bundle)
            && Arrays.stream(transition.awayFrom(goalOf(bundle), bundle, now))
                .allMatch(one -> waitingFor(now.hostOf(one)).isEmpty())) {
          dequeue(bundle);
          deferred.add(bundle);
          hosts.add(goalOf(bundle));
        }
      }
    }
    return deferred;
  }

  /** They are safe even if they do not reach the goal. */
  List<Move> moves() {
    return moves;
  }

  boolean reachedGoal() {
    return pending.isEmpty();
  }

  /** With the bundles that were redirected. */
  int[] goal() {
    return end.placement();
  }

  private int goalOf(int bundle) {
    return end.hostOf(transition.site.members(bundle)[0]);
  }

  private NavigableSet<Integer> waitingFor(int host) {
    return waiting.computeIfAbsent(host, unused -> new TreeSet<>(transition::bySize));
  }

  private void enqueue(int bundle) {
    if (transition.awayFrom(goalOf(bundle), bundle, now).length > 0) {
      pending.add(bundle);
      untried.add(bundle);
      toRedirect.add(bundle);
      toPark.add(bundle);
      waitingFor(goalOf(bundle)).add(bundle);
    }
  }

  private void dequeue(int bundle) {
    pending.remove(bundle);
    untried.remove(bundle);
    waitingFor(goalOf(bundle)).remove(bundle);
  }

  private void makePossibleMoves() {
    while (!untried.isEmpty()) {
      int bundle = takeFirst(untried);
      if (!held.contains(goalOf(bundle)) && canGo(bundle, goalOf(bundle))) {
        arrive(bundle);
      }
    }
  }

  private static int takeFirst(NavigableSet<Integer> bundles) {
    return Objects.requireNonNull(bundles.pollFirst());
  }

  private void arrive(int bundle) {
    dequeue(bundle);
    move(bundle, goalOf(bundle));
  }

  private boolean canGo(int bundle, int host) {
    return now.admits(host, transition.awayFrom(host, bundle, now));
  }

  private void move(int bundle, int host) {
    Move move = Move.make(bundle, transition.awayFrom(host, bundle, now), host, now);
    moves.add(move);
    for (int left : move.from()) {
      untried.addAll(waitingFor(left));
      transition.bundlesOn(left, now).forEach(toPark::add);
    }
  }

  private boolean canEndOn(int bundle, int host) {
    return host != goalOf(bundle)
        && !end.isEmpty(host)
        && end.admits(host, transition.site.members(bundle));
  }

  /** Leaves a bundle where it is, or sends it to a host that has room both now and in the end. */
  private boolean redirectOne() {
    while (!toRedirect.isEmpty()) {
      int bundle = takeFirst(toRedirect);
      if (!pending.contains(bundle)) {
        continue;
      }
      int here = now.hostOf(transition.running(bundle)[0]);
      IntPredicate suits = host -> canEndOn(bundle, host) && canGo(bundle, host);
      OptionalInt other =
          suits.test(here)
              ? OptionalInt.of(here)
              : triedElsewhere[bundle]
                  ? OptionalInt.empty()
                  : Arrays.stream(transition.hosts).filter(suits).findFirst();
      triedElsewhere[bundle] = true;
      if (other.isPresent()) {
        dequeue(bundle);
        transition.bundlesOn(goalOf(bundle), now).forEach(toRedirect::add);
        end.move(other.getAsInt(), transition.site.members(bundle));
        enqueue(bundle);
        return true;
      }
    }
    return false;
  }

  /**
   * Parks the smallest bundle whose leaving lets another in. If no single one does, it parks the
   * largest that is in the way, on the host that it last began to clear if it can.
   */
  private boolean parkOne() {
    while (!toPark.isEmpty()) {
      int bundle = takeFirst(toPark);
      if (pending.contains(bundle) && isInTheWay(bundle, true) && park(bundle)) {
        return true;
      }
    }
    for (boolean anywhere : new boolean[] {false, true}) {
      for (int bundle : pending.descendingSet()) {
        int here = now.hostOf(transition.running(bundle)[0]);
        if ((anywhere || here == clearing) && isInTheWay(bundle, false) && park(bundle)) {
          clearing = here;
          return true;
        }
      }
    }
    return false;
  }

  private boolean isInTheWay(int bundle, boolean alone) {
    if (parkings[bundle] == MOST_PARKINGS || foundNoRoom.get(bundle)) {
      return false;
    }
    int[] running = transition.running(bundle);
    for (int one : running) {
      int host = now.hostOf(one);
      int[] leaving = Arrays.stream(running).filter(other -> now.hostOf(other) == host).toArray();
      for (int waiter : waitingFor(host)) {
        if (host != goalOf(bundle)
            && (!alone || now.admits(host, transition.awayFrom(host, waiter, now), leaving))) {
          return true;
        }
      }
    }
    return false;
  }

  /** On the host for which the fewest wait, so that it is in nobody's way there. */
  private boolean park(int bundle) {
    if (canGo(bundle, goalOf(bundle))) {
      arrive(bundle);
      return true;
    }
    int[] running = transition.running(bundle);
    int best = Estate.NONE;
    int fewest = Integer.MAX_VALUE;
    for (int place = 0; place < transition.hosts.length && fewest > 0; place++) {
      int host = transition.hosts[place];
      if (now.admits(host, running)
          && Arrays.stream(running).noneMatch(one -> now.hostOf(one) == host)) {
        int waiters = held.contains(host) ? 0 : waitingFor(host).size();
        if (waiters < fewest) {
          best = host;
          fewest = waiters;
        }
      }
    }
    if (best == Estate.NONE) {
      foundNoRoom.set(bundle);
      return false;
    }
    parkings[bundle]++;
    move(bundle, best);
    toRedirect.add(bundle);
    toPark.add(bundle);
    return true;
  }

  /** When all else fails: it opens the held hosts, or looks again for room that moves have made. */
  private boolean retry() {
    if (!foundNoRoom.isEmpty() && moves.size() > movesAtRetry) {
      movesAtRetry = moves.size();
      foundNoRoom.stream().forEach(toPark::add);
      foundNoRoom.clear();
      return true;
    }
    held.forEach(host -> untried.addAll(waitingFor(host)));
    held.clear();
    return !untried.isEmpty();
  }
}
