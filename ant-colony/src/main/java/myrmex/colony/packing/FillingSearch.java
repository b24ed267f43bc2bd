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
 * listed.
 */
final class FillingSearch {
  /** So many comparisons take about as long as one step of an ant. */
  private static final int WORK_PER_STEP = 500;

  private static final double MOST_LISTING_WORK = 2e9;
  private static final int MOST_BUNDLES = 5000;
  private static final int MOST_PER_HOST = 6;

  private final PackProblem problem;
  private final SplittableRandom random;
  private boolean ruledOut;
  private @Nullable FractionalCover cover;

  FillingSearch(PackProblem problem, SplittableRandom random) {
    this.problem = problem;
    this.random = random;
    ruledOut =
        problem.localSearchOnly()
            || problem.homes() != null
            || problem.estate().types().size() > 1
            || problem.pinnedTo().length > MOST_BUNDLES
            || Arrays.stream(problem.pinnedTo()).anyMatch(host -> host != Estate.NONE);
  }

  /**
   * Dives and then improves the cover, again and again, for as long as so many steps of an ant
   * take. Returns any placement on fewer hosts.
   */
  Optional<int[]> improve(int[] best, long steps, StepClock clock) {
    if (ruledOut || !problem.isAnswer(best)) {
      return Optional.empty();
    }
    int hosts = PackState.hostsOf(best);
    if (cover == null) {
      cover = prepare(best, hosts, clock);
      ruledOut = cover == null;
    }
    if (cover == null) {
      return Optional.empty();
    }
    Optional<int[]> found = Optional.empty();
    long left = Math.min(steps, clock.leftInRound());
    while (left > 0 && found.isEmpty()) {
      long before = cover.work();
      CoverSearch search = new CoverSearch(cover, random);
      long dive = cover.work() - before;

      found = search.run(dive, hosts, problem.leastCost().mix()[0]);
      long spent = 1 + 2 * dive / WORK_PER_STEP;
      clock.spent(spent);
      left -= spent;
    }
    return found;
  }

  /** Null if listing would take too much of the round. */
  private @Nullable FractionalCover prepare(int[] best, int hosts, StepClock clock) {
    if (best.length > MOST_PER_HOST * hosts) {
      return null;
    }
    // Where the bound leaves next to nothing to spare, few fillings can reach it.
    int bound = problem.leastCost().mix()[0];
    if (bound < hosts - 1 && new Fillings(problem.weights(), bound, 1).isTight()) {
      FractionalCover atBound = prepareFor(bound, best, clock);
      if (atBound != null && Arrays.stream(atBound.prices).sum() <= bound) {
        return atBound;
      }
    }
    return prepareFor(hosts - 1, best, clock);
  }

  private @Nullable FractionalCover prepareFor(int hosts, int[] best, StepClock clock) {
    double left = Math.min(MOST_LISTING_WORK, (double) WORK_PER_STEP * clock.leftInRound());
    int mean = (best.length + hosts - 1) / hosts;
    // Longer fillings are listed too if that is cheap.
    for (int longest : new int[] {best.length, mean + 1, mean}) {
      Fillings fillings = new Fillings(problem.weights(), hosts, longest);
      if (fillings.expectedWork(random) <= left * (longest == mean ? 0.7 : 0.1)) {

        List<int[]> all = new ArrayList<>(fillings.list((long) left));

        for (int host : HostNumbers.used(best)) {
          all.add(IntStream.range(0, best.length).filter(one -> best[one] == host).toArray());
        }
        FractionalCover core = FractionalCover.of(all, best.length);
        clock.spent((fillings.work() + core.work()) / WORK_PER_STEP);
        return core;
      }
    }
    return null;
  }
}
