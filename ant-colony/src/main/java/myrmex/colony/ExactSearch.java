package myrmex.colony;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import myrmex.colony.bound.Bracket;
import myrmex.colony.bound.Findings;
import myrmex.colony.bound.Prover;
import myrmex.gpu.Device;

/**
 * The part of a search that runs in the driver, before the rounds and after them. One thread raises
 * the bound, and beside it an island looks for the schedules that make its proof short.
 */
final class ExactSearch {
  /** Each of its two turns takes this share of the budget, but no more than this long. */
  private static final double SHARE = 0.25;

  private static final double MOST_NANOS = 60e9;

  /** What an ant's step counts as, in the work of the bound. */
  private static final int NANOS_PER_STEP = 50;

  /** What a turn ends with. Its finds are dated in seconds from its start. */
  record Result(Schedule best, LowerBound bound, Nest nest, List<Improvement> finds) {}

  private final Search.Plan plan;
  private final Survey survey;
  private final WholeProblem whole;
  private final Prover prover;

  private ExactSearch(Search.Plan plan, Survey survey, WholeProblem whole, Prover prover) {
    this.plan = plan;
    this.survey = survey;
    this.whole = whole;
    this.prover = prover;
  }

  /** Empty for a problem too large to gain from it. */
  static Optional<ExactSearch> of(
      Problem problem, Prices prices, Schedule start, Search.Plan plan, Survey survey) {
    if (!plan.exact()
        || !WholeProblem.canHold(prices.cap(start))
        || !Prover.maySuit(problem.tasks(), problem.types())) {
      return Optional.empty();
    }
    WholeProblem whole = new WholeProblem(problem, prices.grid(), prices.cap(start));
    Prover prover = new Prover(whole.instance(), prices.ofEachType(), plan.seed());
    return prover.suits()
        ? Optional.of(new ExactSearch(plan, survey, whole, prover))
        : Optional.empty();
  }

  /** How long a turn is: wall time, or counted work for a budget in steps. */
  long nanosOfTurn() {
    Budget budget = plan.budget();
    double whole =
        budget.isTimed()
            ? budget.time().toNanos()
            : (double) budget.steps() * budget.ants() * budget.rounds() * NANOS_PER_STEP;
    return (long) Math.min(MOST_NANOS, SHARE * whole);
  }

  /** {@code turn} tells apart the random draws of the two. */
  Result run(int turn, long nanos, Schedule best, LowerBound bound, Nest nest, Target target)
      throws InterruptedException {
    long started = System.nanoTime();
    Island island = new Island(survey.terrain(), nest);
    List<Improvement> finds = new ArrayList<>();
    Findings found =
        prover.run(
            whole.findingsOf(bound, best),
            new Prover.Limit(nanos, plan.budget().isTimed(), known -> isEnough(target, known)),
            bracket -> scout(island, round(turn, nanos), bracket),
            known ->
                finds.add(
                    new Improvement(
                        (System.nanoTime() - started) / 1e9,
                        whole.scheduleOf(known.best()).makespan())));
    Schedule other = whole.scheduleOf(found.best());
    Schedule better = other.makespan() < best.makespan() ? other : best;
    finds.removeIf(find -> find.value() < better.makespan());
    return new Result(better, whole.raise(bound, found, better), island.nest(), finds);
  }

  /** Where no gap is allowed, the search goes on past rounding, to a gap of 0. */
  private boolean isEnough(Target target, Findings known) {
    return (target.gap() > 0 || !Double.isNaN(target.deadline()))
        && whole.time(known.upper()) <= target.goodEnough(whole.time(known.lower()));
  }

  private Round round(int turn, long nanos) {
    boolean timed = plan.budget().isTimed();
    return new Round(
        plan.seed() + ((long) (turn + 1) << Integer.SIZE),
        0,
        1,
        1,
        Device.CPU,
        timed ? Math.max(1, nanos) : 0,
        timed ? 0 : 1 + nanos / NANOS_PER_STEP,
        timed ? 0 : 1,
        Round.Scores.NONE);
  }

  private void scout(Island island, Round round, Bracket bracket) throws InterruptedException {
    island.run(
        round,
        0,
        Math.max(1, plan.islands().localThreads() - 1),
        (leader, steps) -> {
          bracket.offer(whole.assignmentOf(survey.scheduleOf(leader)));
          if (!bracket.spend(steps * NANOS_PER_STEP)) {
            return Round.Scores.DONE;
          }
          return new Round.Scores(
              survey.scoreOf(whole.time(bracket.lower())),
              0,
              survey.scoreOf(whole.time(bracket.upper())));
        });
  }
}
