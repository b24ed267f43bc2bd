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
 * gives a rung of the ladder of cost against risk.
 */
final class HostLadder {
  /** A risk above so many times the target is far from it, and gets a tenth of the steps. */
  private static final int FAR = 100;

  /** How much the cost grows at a time, far from the target and near it. */
  private static final double STRIDE = 0.1;

  private static final double STEP = 0.02;

  /** A risk that falls to this share of what it was has fallen by more than chance. */
  private static final double PROGRESS = 0.95;

  /** It stops opening hosts after so many rungs without that. */
  private static final int PATIENCE = 3;

  /** Above this risk, more hosts need not lower it at once. */
  private static final double SATURATED = 0.05;

  /** The ladder is drawn from the target over this to the target times this. */
  private static final int SPAN = 10;

  private static final int MOST_RUNGS_DRAWN = 6;

  private final RiskProblem problem;
  private final HostChoices choices;
  private final long steps;
  private final SplittableRandom random;
  private final BooleanSupplier overdue;
  private final List<Rung> rungs = new ArrayList<>();

  /**
   * Without rungs yet.
   *
   * @param steps the exchanges to weigh for each rung
   * @param overdue once it is true, a placement that holds is not made cheaper
   */
  HostLadder(RiskProblem problem, long steps, long seed, BooleanSupplier overdue) {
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
  Rung climb(int[] start) {
    Rung top = ascend(start);
    return top.holds() ? descend(top) : top;
  }

  /** The first placement that holds, or else the safest. */
  Rung ascend(int[] start) {
    Rung first = problem.score(start);
    int[] hosts = first.used();
    Rung now = anneal(first, hosts).orElse(first);
    Rung safest = now;
    for (int stalled = 0; !now.holds() && stalled < PATIENCE; ) {
      // Under a limit on moves, those that were spent on fewer hosts are taken back.
      Rung from = problem.migration == null ? now : first;
      double share = now.risk() > FAR * problem.target ? STRIDE : STEP;
      Optional<Growth> best = bestGrowth(from, now, hosts, share);
      best = best.isPresent() ? best : bestGrowth(from, now, hosts, 0);
      if (best.isEmpty()) {
        break;
      }
      now = best.get().rung;
      hosts = best.get().hosts;
      boolean saturated = problem.migration == null && now.risk() > SATURATED;
      stalled = saturated || now.excess() < PROGRESS * safest.excess() ? 0 : stalled + 1;
      safest = now.excess() < safest.excess() ? now : safest;
    }
    return safest;
  }

  private record Growth(int[] hosts, Rung rung) {}

  /** Empty if no host that can be opened is of use. */
  private Optional<Growth> bestGrowth(Rung from, Rung now, int[] hosts, double share) {
    return choices.dearer(hosts, share).stream()
        .flatMap(more -> anneal(from, more).map(rung -> new Growth(more, rung)).stream())
        .filter(growth -> growth.rung.cost() > now.cost() || growth.rung.excess() < now.excess())
        .max(Comparator.comparingDouble(growth -> gainPerCost(now, growth.rung)));
  }

  /** Nothing is gained by going far below the target. */
  private static double gainPerCost(Rung before, Rung after) {
    return StrictMath.log(before.excess() / Math.max(after.excess(), 0.5))
        / Math.max(Rules.ROUNDING * before.cost(), after.cost() - before.cost());
  }

  private Rung descend(Rung top) {
    Rung now = top;
    int count = strideAt(now);
    while (count > 0 && !overdue.getAsBoolean()) {
      Optional<Rung> cheaper = firstCheaper(now, count, Rung::holds);
      now = cheaper.orElse(now);
      count = cheaper.isPresent() ? count : count / 2;
    }
    return now;
  }

  private static int strideAt(Rung rung) {
    return Math.max(1, (int) (STEP * rung.hosts()));
  }

  private Optional<Rung> firstCheaper(Rung from, int count, Predicate<Rung> wanted) {
    for (int[] fewer : choices.cheaper(from, count)) {
      Optional<Rung> rung = anneal(from, fewer).filter(wanted);
      if (rung.isPresent()) {
        return rung;
      }
    }
    return Optional.empty();
  }

  private Optional<Rung> anneal(Rung from, int[] hosts) {
    boolean far = problem.migration == null && from.risk() > FAR * problem.target;
    Optional<Rung> rung =
        RiskAnnealer.anneal(problem, from.hostOf(), hosts, far ? steps / 10 : steps, random);
    if (!far) {
      rung.ifPresent(rungs::add);
    }
    return rung;
  }

  private boolean mayDraw(int drawn) {
    return drawn == 0 || (drawn < MOST_RUNGS_DRAWN && !overdue.getAsBoolean());
  }

  /**
   * Adds rungs on both sides of the chosen one. Returns it with those that no other beats in both
   * cost and risk, from the cheapest.
   */
  List<Rung> around(Rung chosen) {
    Rung low = chosen;
    for (int drawn = 0; mayDraw(drawn) && low.risk() < SPAN * problem.target; drawn++) {
      Optional<Rung> next = firstCheaper(low, strideAt(low), any -> true);
      if (next.isEmpty()) {
        break;
      }
      low = next.get();
    }
    Rung high = chosen;
    for (int drawn = 0; mayDraw(drawn) && high.risk() > problem.target / SPAN; drawn++) {
      Rung from = high;
      Optional<Rung> next =
          choices.dearer(from.used(), STEP).stream()
              .findFirst()
              .flatMap(more -> anneal(from, more));
      if (next.isEmpty()) {
        break;
      }
      high = next.get();
    }
    List<Rung> front = new ArrayList<>();
    rungs.removeIf(rung -> rung.cost() == chosen.cost());
    rungs.add(chosen);
    rungs.sort(Comparator.comparingDouble(Rung::cost).thenComparingDouble(Rung::risk));
    for (Rung rung : rungs) {
      if (front.isEmpty()
          || rung.cost() == chosen.cost()
          || rung.risk() < front.get(front.size() - 1).risk()) {
        front.add(rung);
      }
    }
    return front;
  }
}
