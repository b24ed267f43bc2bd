package myrmex.colony.risk;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import myrmex.colony.estate.Rules;

/**
 * Looks for the cheapest hosts on which a placement holds. It opens hosts until one does, and then
 * closes or exchanges some for as long as it still does. Each list of hosts is annealed, and so
 * gives one point of cost against risk.
 */
final class HostSearch {
  /** A risk above so many times the target is far from it, and gets a tenth of the steps. */
  private static final int FAR = 100;

  /** How much the cost grows at a time, far from the target and near it. */
  private static final double STRIDE = 0.1;

  private static final double STEP = 0.02;

  /** A risk that falls to this share of what it was has fallen by more than chance. */
  private static final double PROGRESS = 0.95;

  /** It stops opening hosts after so many candidates without that. */
  private static final int PATIENCE = 3;

  /** Above this risk, more hosts need not lower it at once. */
  private static final double SATURATED = 0.05;

  /** The trade-off is drawn from the target over this to the target times this. */
  private static final int SPAN = 10;

  private static final int MOST_CANDIDATES_DRAWN = 6;

  private final RiskProblem problem;
  private final HostChoices choices;
  private final long steps;
  private final SplittableRandom random;
  private final BooleanSupplier overdue;
  private final List<Candidate> candidates = new ArrayList<>();

  /**
   * Without candidates yet.
   *
   * @param steps the exchanges to weigh for each candidate
   * @param overdue once it is true, a placement that holds is not made cheaper
   */
  HostSearch(RiskProblem problem, long steps, long seed, BooleanSupplier overdue) {
    this.problem = problem;
    this.steps = steps;
    this.overdue = overdue;
    choices = new HostChoices(problem);
    random = new SplittableRandom(seed);
  }

  /**
   * The cheapest placement that holds, or else the safest.
   *
   * @param start keeps to the rules and to the limit on moves
   */
  Candidate cheapest(int[] start) {
    Candidate top = ascend(start);
    return top.holds() ? descend(top) : top;
  }

  /** The first placement that holds, or else the safest. */
  Candidate ascend(int[] start) {
    Candidate first = problem.score(start);
    int[] hosts = first.used();
    Candidate now = anneal(first, hosts).orElse(first);
    Candidate safest = now;
    for (int stalled = 0; !now.holds() && stalled < PATIENCE; ) {
      // Under a limit on moves, those that were spent on fewer hosts are taken back.
      Candidate from = problem.migration == null ? now : first;
      double share = now.risk() > FAR * problem.target ? STRIDE : STEP;
      Optional<Growth> best = bestGrowth(from, now, hosts, share);
      best = best.isPresent() ? best : bestGrowth(from, now, hosts, 0);
      if (best.isEmpty()) {
        break;
      }
      now = best.get().candidate;
      hosts = best.get().hosts;
      boolean saturated = problem.migration == null && now.risk() > SATURATED;
      stalled = saturated || now.excess() < PROGRESS * safest.excess() ? 0 : stalled + 1;
      safest = now.excess() < safest.excess() ? now : safest;
    }
    return safest;
  }

  private record Growth(int[] hosts, Candidate candidate) {}

  /** Empty if no host that can be opened is of use. */
  private Optional<Growth> bestGrowth(Candidate from, Candidate now, int[] hosts, double share) {
    return choices.dearer(hosts, share).stream()
        .flatMap(more -> anneal(from, more).map(candidate -> new Growth(more, candidate)).stream())
        .filter(
            growth ->
                growth.candidate.cost() > now.cost() || growth.candidate.excess() < now.excess())
        .max(Comparator.comparingDouble(growth -> gainPerCost(now, growth.candidate)));
  }

  /** Nothing is gained by going far below the target. */
  private static double gainPerCost(Candidate before, Candidate after) {
    return StrictMath.log(before.excess() / Math.max(after.excess(), 0.5))
        / Math.max(Rules.ROUNDING * before.cost(), after.cost() - before.cost());
  }

  private Candidate descend(Candidate top) {
    Candidate now = top;
    int count = strideAt(now);
    while (count > 0 && !overdue.getAsBoolean()) {
      Optional<Candidate> cheaper = firstCheaper(now, count, Candidate::holds);
      now = cheaper.orElse(now);
      count = cheaper.isPresent() ? count : count / 2;
    }
    return now;
  }

  private static int strideAt(Candidate candidate) {
    return Math.max(1, (int) (STEP * candidate.hosts()));
  }

  private Optional<Candidate> firstCheaper(Candidate from, int count, Predicate<Candidate> wanted) {
    for (int[] fewer : choices.cheaper(from, count)) {
      Optional<Candidate> candidate = anneal(from, fewer).filter(wanted);
      if (candidate.isPresent()) {
        return candidate;
      }
    }
    return Optional.empty();
  }

  private Optional<Candidate> anneal(Candidate from, int[] hosts) {
    boolean far = problem.migration == null && from.risk() > FAR * problem.target;
    Optional<Candidate> candidate =
        RiskAnnealer.anneal(problem, from.hostOf(), hosts, far ? steps / 10 : steps, random);
    if (!far) {
      candidate.ifPresent(candidates::add);
    }
    return candidate;
  }

  private boolean mayDraw(int drawn) {
    return drawn == 0 || (drawn < MOST_CANDIDATES_DRAWN && !overdue.getAsBoolean());
  }

  /**
   * Adds candidates on both sides of the chosen one. Returns it with those that no other beats in
   * both cost and risk, from the cheapest.
   */
  List<Candidate> around(Candidate chosen) {
    Candidate low = chosen;
    for (int drawn = 0; mayDraw(drawn) && low.risk() < SPAN * problem.target; drawn++) {
      Optional<Candidate> next = firstCheaper(low, strideAt(low), any -> true);
      if (next.isEmpty()) {
        break;
      }
      low = next.get();
    }
    Candidate high = chosen;
    for (int drawn = 0; mayDraw(drawn) && high.risk() > problem.target / SPAN; drawn++) {
      Candidate from = high;
      Optional<Candidate> next =
          choices.dearer(from.used(), STEP).stream()
              .findFirst()
              .flatMap(more -> anneal(from, more));
      if (next.isEmpty()) {
        break;
      }
      high = next.get();
    }
    List<Candidate> front = new ArrayList<>();
    // One whose worst host is too bad would not be chosen even with its own risk as the target.
    candidates.removeIf(
        candidate ->
            candidate.cost() == chosen.cost()
                || candidate.excess() * problem.target > candidate.risk() * (1 + Rules.ROUNDING));
    candidates.add(chosen);
    candidates.sort(
        Comparator.comparingDouble(Candidate::cost).thenComparingDouble(Candidate::risk));
    for (Candidate candidate : candidates) {
      if (front.isEmpty()
          || candidate.cost() == chosen.cost()
          || candidate.risk() < front.get(front.size() - 1).risk()) {
        front.add(candidate);
      }
    }
    return front;
  }
}
