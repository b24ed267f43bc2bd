package myrmex.colony.packing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import org.jspecify.annotations.Nullable;

/**
 * Packing as set covering, for one island and one round. Where a host holds only a few bundles, a
 * small overload says little about how near a placement is, but the fillings of a host can be
 * listed. If they are too many, it fills the hosts in turn instead.
 */
final class FillingSearch {
  /** So many comparisons take about as long as one step of an ant. */
  private static final int WORK_PER_STEP = 500;

  private static final double MOST_LISTING_WORK = 2e9;

  private static final int MOST_FILLINGS = 60_000;

  private static final int MOST_BUNDLES = 5000;
  private static final int MOST_PER_HOST = 6;

  private final PackProblem problem;
  private final SplittableRandom random;
  private final boolean applies;
  private boolean triedAll;
  private @Nullable FractionalCover ofAll;
  private @Nullable SequentialFill sequential;

  /** After passes that saved no host, it sits out so many turns: one more each time. */
  private int pause;

  private int turnsToSitOut;

  FillingSearch(PackProblem problem, SplittableRandom random) {

    this.problem = problem;
    this.random = random;
    applies =
        !problem.localSearchOnly()
            && problem.homes() == null
            && problem.estate().types().size() == 1
            && problem.pinnedTo().length <= MOST_BUNDLES
            && Arrays.stream(problem.pinnedTo()).allMatch(host -> host == Estate.NONE);
  }

  /**
   * Works for about as long as so many steps of an ant take. Returns any placement on fewer hosts.
   */
  Optional<int[]> improve(int[] best, long steps, StepClock clock) {
    if (clock.leftInRound() == 0 || !suits(best)) {
      return Optional.empty();
    }
    if (!triedAll) {
      triedAll = true;
      ofAll = relaxAll(best, clock);
    }
    if (ofAll != null) {
      return dive(ofAll, PackState.hostsOf(best), problem.leastCost().mix()[0], steps, clock);
    }
    return turnsToSitOut-- > 0
        ? Optional.empty()
        : fillInTurn(PackState.hostsOf(best), steps, clock);
  }

  /** One pass that fills the hosts in turn, which is a far better start than first fit. */
  Optional<int[]> improveAtOnce(int[] best, StepClock clock) {
    return suits(best) ? fillInTurn(PackState.hostsOf(best), 0, clock) : Optional.empty();
  }

  private boolean suits(int[] best) {
    return applies
        && problem.isAnswer(best)
        && best.length <= MOST_PER_HOST * PackState.hostsOf(best);
  }

  /** Dives and then improves the cover, again and again. */
  private Optional<int[]> dive(
      FractionalCover cover, int hosts, int bound, long steps, StepClock clock) {
    Optional<int[]> found = Optional.empty();
    for (long left = steps; left > 0 && clock.leftInRound() > 0 && found.isEmpty(); ) {
      long before = cover.work();
      CoverSearch search = new CoverSearch(cover, random);
      long dive = cover.work() - before;
      found = search.run(dive, hosts, bound);
      long spent = 1 + 2 * dive / WORK_PER_STEP;
      clock.spent(spent);
      left -= spent;
    }
    return found;
  }

  /** Null if listing would take too much of the round. */
  private @Nullable FractionalCover relaxAll(int[] best, StepClock clock) {
    // Where the bound leaves next to nothing to spare, few fillings can reach it.
    int bound = problem.leastCost().mix()[0];
    int hosts = PackState.hostsOf(best);
    if (bound < hosts - 1 && new Fillings(problem.weights(), bound, 1).isTight()) {
      FractionalCover atBound = relaxAll(bound, best, clock);
      if (atBound != null && Arrays.stream(atBound.prices).sum() <= bound) {
        return atBound;
      }
    }
    return relaxAll(hosts - 1, best, clock);
  }

  private @Nullable FractionalCover relaxAll(int hosts, int[] best, StepClock clock) {
    double left = Math.min(MOST_LISTING_WORK, (double) WORK_PER_STEP * clock.leftInRound());
    int mean = (best.length + hosts - 1) / hosts;
    // Longer fillings are listed too if that is cheap.
    for (int longest : new int[] {best.length, mean + 1, mean}) {
      Fillings fillings = new Fillings(problem.weights(), hosts, longest);
      if (fillings.expectedWork(random) <= left * (longest == mean ? 0.4 : 0.1)) {
        return relax(fillings, left, best, clock);
      }
    }
    return null;
  }

  /** With the placement's own fillings, so that there is a cover. */
  private static FractionalCover relax(
      Fillings fillings, double mostWork, int[] hostOf, StepClock clock) {
    List<int[]> all = new ArrayList<>(fillings.list((long) mostWork, MOST_FILLINGS));
    for (int host : HostNumbers.used(hostOf)) {
      all.add(IntStream.range(0, hostOf.length).filter(one -> hostOf[one] == host).toArray());
    }
    FractionalCover core = FractionalCover.of(all, hostOf.length);
    clock.spent((fillings.work() + core.work()) / WORK_PER_STEP);
    return core;
  }

  private Optional<int[]> fillInTurn(int hosts, long steps, StepClock clock) {
    if (sequential == null) {
      sequential = new SequentialFill(problem.weights());
    }
    long left = steps;
    do {
      long before = sequential.work();
      int[] hostOf = sequential.pass(random);
      long spent = 1 + (sequential.work() - before) / WORK_PER_STEP;
      clock.spent(spent);
      left -= spent;

      if (PackState.hostsOf(hostOf) < hosts) {
        pause = 0;
        return Optional.of(hostOf);
      }
    } while (left > 0 && clock.leftInRound() > 0);
    turnsToSitOut = pause++;
    return Optional.empty();
  }
}
