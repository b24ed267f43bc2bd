package myrmex.colony.makespan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import myrmex.colony.Budget;
import myrmex.colony.Improvement;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;
import myrmex.colony.bound.Bounds;
import myrmex.colony.bound.Bracket;
import myrmex.colony.bound.ExactSolver;
import myrmex.colony.bound.IntegerProblem;
import myrmex.colony.lp.MachinePrices;
import myrmex.colony.search.Progress;
import myrmex.colony.search.Round;
import myrmex.gpu.Device;

/**
 * The part of a search that runs in the driver, in one phase before the rounds and one after them.
 * One thread raises the bound. Beside it an island looks for better schedules, which shorten the
 * proof.
 */
record ExactSearch(
    ColonySettings settings, GraphEncoding encoding, IntegerProblem integers, ExactSolver solver) {
  /** Each phase takes this share of the budget, but no more than this long. */
  private static final double SHARE = 0.25;

  private static final double MOST_NANOS = 60e9;

  /** What an ant's step counts as, in the solver's unit of work. */
  private static final int NANOS_PER_STEP = 50;

  /** Empty for a problem too large to gain from it. */
  static Optional<ExactSearch> of(
      Problem problem,
      MachinePrices prices,
      Schedule start,
      ColonySettings settings,
      GraphEncoding encoding) {
    if (!settings.exact()
        || !IntegerProblem.canHold(prices.cap(start))
        || !ExactSolver.maySuit(problem.tasks(), problem.types())) {
      return Optional.empty();
    }
    IntegerProblem integers = new IntegerProblem(problem, prices.grid(), prices.cap(start));
    ExactSolver solver = new ExactSolver(integers.instance(), prices.ofEachType(), settings.seed());
    return solver.suits()
        ? Optional.of(new ExactSearch(settings, encoding, integers, solver))
        : Optional.empty();
  }

  /** Wall time, or counted work for a budget in steps. */
  long nanosOfPhase() {
    Budget budget = settings.budget();
    double whole =
        budget.isTimed()
            ? budget.time().toNanos()
            : (double) budget.steps() * budget.ants() * budget.rounds() * NANOS_PER_STEP;
    return (long) Math.min(MOST_NANOS, SHARE * whole);
  }

  /** {@code phase} is 0 or 1, and gives each its own random draws. */
  ColonySearch.State run(int phase, ColonySearch.State state, StopCriterion stop)
      throws InterruptedException {
    long started = System.nanoTime();
    Budget budget = settings.budget();
    long left = budget.time().toNanos() - (long) (state.seconds() * 1e9);
    long nanos = budget.isTimed() ? Math.min(nanosOfPhase(), left) : nanosOfPhase();
    if (nanos <= 0) {
      return state;
    }
    Incumbent before = state.incumbent();
    Island island = new Island(encoding.graph(), state.colony());
    List<Improvement> finds = new ArrayList<>();
    Bounds found =
        solver.run(
            integers.boundsOf(before.bound(), before.schedule()),
            new ExactSolver.Limit(nanos, budget.isTimed(), known -> isEnough(stop, known)),
            bracket -> runAnts(island, round(phase, nanos), bracket),
            known ->
                finds.add(
                    new Improvement(
                        state.seconds() + (System.nanoTime() - started) / 1e9,
                        integers.scheduleOf(known.best()).makespan())));
    Schedule other = integers.scheduleOf(found.best());
    Schedule best = other.makespan() < before.schedule().makespan() ? other : before.schedule();
    finds.removeIf(find -> find.value() < best.makespan());
    Progress progress =
        before
            .progress()
            .with(finds)
            .after((System.nanoTime() - started) / 1e9)
            .reached(best.makespan());
    return new ColonySearch.State(
        new Incumbent(best, integers.raise(before.bound(), found, best), progress), island.state());
  }

  /** Where no gap is allowed, the search goes on past rounding, to a gap of 0. */
  private boolean isEnough(StopCriterion stop, Bounds known) {
    return (stop.gap() > 0 || !Double.isNaN(stop.deadline()))
        && integers.time(known.upper()) <= stop.goodEnough(integers.time(known.lower()));
  }

  private Round round(int phase, long nanos) {
    long seed = settings.seed() + ((long) (phase + 1) << Integer.SIZE);
    return settings.budget().isTimed()
        ? new Round(seed, 0, 1, nanos, 0, 0)
        : new Round(seed, 0, 1, 0, 1 + nanos / NANOS_PER_STEP, 1);
  }

  private void runAnts(Island island, Round round, Bracket bracket) throws InterruptedException {
    island.run(
        round,
        Device.CPU,
        0,
        Math.max(1, settings.localThreads() - 1),
        (best, steps) -> {
          bracket.offer(integers.assignmentOf(encoding.decode(best)));
          if (!bracket.spend(steps * NANOS_PER_STEP)) {
            return Island.Scores.DONE;
          }
          return new Island.Scores(
              encoding.scoreOf(integers.time(bracket.lower())),
              0,
              encoding.scoreOf(integers.time(bracket.upper())));
        });
  }
}
