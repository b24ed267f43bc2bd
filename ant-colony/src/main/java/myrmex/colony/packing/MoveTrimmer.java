package myrmex.colony.packing;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;

/** Lowers the volume that a plan moves, and then its number of moves, at no higher cost. */
final class MoveTrimmer {
  /** The most hosts that it asks for room, for each bundle. That bounds its time. */
  private static final long TRIES_PER_BUNDLE = 2000;

  private final PackProblem problem;
  private final Homes homes;
  private final HostLoads loads;

  /** Pairs of a bundle and the host that it had before the change that is being tried. */
  private final IntArrayList undo = new IntArrayList();

  private int moves;
  private long tries;

  private MoveTrimmer(PackProblem problem, Homes homes, int[] hostOf) {
    this.problem = problem;
    this.homes = homes;
    loads = new HostLoads(problem.weights(), problem.estate(), hostOf);
    moves = homes.moves(hostOf);
    tries = TRIES_PER_BUNDLE * hostOf.length;
  }

  /** Takes back each move whose bundle would fit its old host, if that is still in use. */
  static int[] withoutNeedlessMoves(PackProblem problem, Homes homes, int[] hostOf) {
    MoveTrimmer trimmer = new MoveTrimmer(problem, homes, hostOf);
    trimmer.sendHome(false);
    return trimmer.loads.placement();
  }

  /**
   * It also moves a smaller bundle in place of a larger, and closes another host in place of one.
   */
  static int[] trimmed(PackProblem problem, Homes homes, int[] hostOf) {
    MoveTrimmer trimmer = new MoveTrimmer(problem, homes, hostOf);
    boolean changed = true;
    while (changed) {
      changed = trimmer.sendHome(true) || trimmer.closeOthers();
    }
    return trimmer.loads.placement();
  }

  private boolean sendHome(boolean displacing) {
    boolean changed = false;
    for (int one = 0; one < problem.pinnedTo().length; one++) {
      for (int home : homes.hosts().get(one)) {
        if (home != loads.hostOf(one) && isFree(one) && loads.isInUse(home)) {
          changed |= tryAtHome(one, loads.host(home), displacing);
        }
      }
    }
    return changed;
  }

  private boolean tryAtHome(int one, HostLoads.Host home, boolean displacing) {
    if (loads.fits(one, home)) {
      move(one, home.number);
      return keepIfBetter(true);
    }
    // Those that are away anyhow make room for nothing.
    int[] others =
        home.members
            .intStream()
            .filter(other -> displacing && isFree(other))
            .filter(other -> saved(other, home.number) <= saved(one, home.number))
            .boxed()
            .sorted(Comparator.comparingDouble(other -> saved(other, home.number)))
            .mapToInt(Integer::intValue)
            .toArray();
    for (int other : others) {
      if (tryDisplacing(one, home, new int[] {other})) {
        return true;
      }
    }
    return others.length > 1 && tryDisplacing(one, home, others);
  }

  /** As many of the others leave as must. */
  private boolean tryDisplacing(int one, HostLoads.Host home, int[] others) {
    int left = 0;
    while (left < others.length && !loads.fits(one, home)) {
      move(others[left++], Estate.NONE);
    }
    boolean fits = loads.fits(one, home);
    int vacated = loads.hostOf(one);
    move(one, home.number);
    return keepIfBetter(fits && placeAll(Arrays.copyOf(others, left), vacated));
  }

  /** For each host that the plan closes, tries to close one from which less would move. */
  private boolean closeOthers() {
    List<HostLoads.Host> candidates = List.copyOf(loads.hosts());
    int[] all = homes.hosts().stream().flatMapToInt(Arrays::stream).toArray();
    boolean changed = false;
    for (int closed : HostNumbers.used(all)) {
      if (loads.isInUse(closed) || tries <= 0) {
        continue;
      }
      tries -= problem.pinnedTo().length;
      int[] returning =
          IntStream.range(0, problem.pinnedTo().length)
              .filter(one -> isFree(one) && homes.main(one) == closed)
              .toArray();
      double gain = Arrays.stream(returning).mapToDouble(one -> saved(one, closed)).sum();
      for (HostLoads.Host open : candidates) {
        if (!open.members.isEmpty()
            && tries-- > 0
            && problem.estate().costOf(open.number) >= problem.estate().costOf(closed)
            && open.members.intStream().allMatch(this::isFree)
            && open.members.intStream().mapToDouble(one -> saved(one, open.number)).sum() < gain
            && tryClosing(open, loads.host(closed), returning)) {
          changed = true;
          break;
        }
      }
    }
    return changed;
  }

  private boolean tryClosing(HostLoads.Host open, HostLoads.Host closed, int[] returning) {
    for (int one : returning) {
      if (loads.fits(one, closed)) {
        move(one, closed.number);
      }
    }
    int[] leaving = open.members.intStream().sorted().toArray();
    Arrays.stream(leaving).forEach(one -> move(one, Estate.NONE));
    return keepIfBetter(placeAll(leaving, closed.number));
  }

  /** On the hosts in use, or the one that is named. */
  private boolean placeAll(int[] bundles, int also) {
    for (int one : bundles) {
      for (HostLoads.Host host : loads.hosts()) {
        if (tries-- > 0
            && (host.number == also || !host.members.isEmpty())
            && loads.fits(one, host)) {
          move(one, host.number);
          break;
        }
      }
      if (loads.hostOf(one) == Estate.NONE) {
        return false;
      }
    }
    return true;
  }

  private boolean isFree(int one) {
    return problem.pinnedTo()[one] == Estate.NONE;
  }

  /** The volume that stays where it is if a bundle is on this host. */
  private double saved(int one, int host) {
    return homes.volume(one, Estate.NONE) - homes.volume(one, host);
  }

  private void move(int one, int host) {
    undo.add(one);
    undo.add(loads.hostOf(one));
    loads.move(one, host);
  }

  /** Keeps the changes since the last call, or takes them back. */
  private boolean keepIfBetter(boolean valid) {
    double before = 0;
    double after = 0;
    int more = 0;
    IntArrayList seen = new IntArrayList();
    for (int place = 0; place < undo.size(); place += 2) {
      int one = undo.getInt(place);
      if (!seen.contains(one)) {
        seen.add(one);
        before += homes.volume(one, undo.getInt(place + 1));
        after += homes.volume(one, loads.hostOf(one));
        more += homes.moves(one, loads.hostOf(one)) - homes.moves(one, undo.getInt(place + 1));
      }
    }
    boolean better =
        valid
            && moves + more <= Math.max(moves, homes.mostMoves())
            && (after < before * (1 - Demands.ROUNDING) || (after <= before && more < 0));
    moves += better ? more : 0;
    for (int place = undo.size() - 2; !better && place >= 0; place -= 2) {
      loads.move(undo.getInt(place), undo.getInt(place + 1));
    }
    undo.clear();
    return better;
  }
}
