package myrmex.colony;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import myrmex.gpu.Device;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.makespan.Generation.Market;
import org.jspecify.annotations.Nullable;

/**
 * The colony's rounds toward one goal, with a turn of the exact search before and after them.
 * Between rounds, all is checked against the problem itself.
 */
final class Search {
  private static final double NANOS = 1e9;

  /** How to search, whatever the goal. */
  record Plan(
      Budget budget,
      long seed,
      Device device,
      Set<Mechanism> mechanisms,
      boolean learns,
      boolean exact,
      Islands islands) {}

  /** What is known before a search. The bound is on the makespan, whatever the goal. */
  record Start(Schedule best, Schedule seed, LowerBound bound, Effort effort) {}

  private final Plan plan;
  private final Goal goal;
  private final Schedule start;
  private final Survey survey;
  private final Optional<ExactSearch> exact;
  private Nest nest;
  private Schedule best;
  private LowerBound bound;
  private Effort effort;

  /** A new search, or the rest of the one that {@code resumed} holds. */
  Search(Problem problem, Plan plan, Goal goal, Start given, @Nullable Checkpoint resumed) {
    long began = System.nanoTime();
    this.plan = plan;
    this.goal = goal;
    this.bound = given.bound();
    this.start = resumed == null ? given.best() : Schedule.evaluate(problem, resumed.start);
    List<Schedule> known = new ArrayList<>(List.of(start));
    if (resumed != null) {
      resumed
          .memory
          .elite()
          .forEach(assignment -> known.add(Schedule.evaluate(problem, assignment)));
    }
    this.survey = new Survey(problem, goal, known, plan.mechanisms(), plan.learns(), plan.seed());
    this.exact =
        goal instanceof Goal.Makespan makespan
            ? ExactSearch.of(problem, makespan.proof(), start, plan, survey)
            : Optional.empty();
    if (resumed == null) {
      this.nest = survey.firstNest(start, given.seed());
      this.best = start;
      this.effort = given.effort().after((System.nanoTime() - began) / NANOS);
    } else {
      this.nest = survey.nestOf(resumed.memory, known.subList(1, known.size()));
      this.best = Schedule.evaluate(problem, resumed.best);
      this.effort = resumed.effort;
    }
  }

  Schedule best() {
    return best;
  }

  LowerBound bound() {
    return bound;
  }

  Effort effort() {
    return effort;
  }

  Checkpoint checkpoint(long fingerprint) {
    return new Checkpoint(
        fingerprint,
        goal instanceof CostGoal,
        start.assignment(),
        best.assignment(),
        effort,
        survey.memoryOf(nest),
        bound);
  }

  /** Hears of each finished round. */
  @FunctionalInterface
  interface Observer {
    void roundFinished(Search search) throws IOException;
  }

  /** Searches until the budget is spent or the target is met. */
  void run(Target target, Observer observer) throws IOException, InterruptedException {
    Budget budget = plan.budget();
    long turn = exact.map(ExactSearch::nanosOfTurn).orElse(0L);
    if (effort.rounds() == 0) {
      takeTurn(0, turn, target);
    }
    while (effort.rounds() < budget.rounds() && !meets(target)) {
      long left = nanosLeft() - turn;
      if (budget.isTimed() && left <= 0 && effort.rounds() > 0) {
        break;
      }
      long nanos = Math.max(1, left / (budget.rounds() - effort.rounds()));
      absorb(plan.islands().run(survey.terrain(), nest, round(nanos, target)));
      observer.roundFinished(this);
    }
    takeTurn(1, turn, target);
  }

  private long nanosLeft() {
    return plan.budget().time().toNanos() - (long) (effort.seconds() * NANOS);
  }

  private double boundOfGoal() {
    return goal instanceof CostGoal ? goal.bound() : bound.value();
  }

  private boolean meets(Target target) {
    return goal.value(best) <= target.goodEnough(boundOfGoal());
  }

  private void takeTurn(int number, long turn, Target target) throws InterruptedException {
    long nanos = plan.budget().isTimed() ? Math.min(turn, nanosLeft()) : turn;
    if (exact.isEmpty() || nanos <= 0 || meets(target)) {
      return;
    }
    long began = System.nanoTime();
    ExactSearch.Result result = exact.get().run(number, nanos, best, bound, nest, target);
    best = result.best();
    bound = result.bound();
    nest = result.nest();
    double before = effort.seconds();
    effort =
        effort
            .with(
                result.finds().stream()
                    .map(find -> new Improvement(before + find.seconds(), find.value()))
                    .toList())
            .after((System.nanoTime() - began) / NANOS)
            .reached(best.makespan());
  }

  private Round round(long nanos, Target target) {
    Budget budget = plan.budget();
    boolean late = nest.best().score() >= Market.LATE;
    return new Round(
        plan.seed(),
        effort.rounds(),
        budget.rounds(),
        budget.islands(),
        plan.device(),
        nanos,
        budget.steps(),
        budget.ants(),
        late
            ? Round.Scores.NONE
            : new Round.Scores(
                survey.scoreOf(boundOfGoal()),
                scoreOf(target.goodEnough(boundOfGoal())),
                goal instanceof CostGoal ? Long.MAX_VALUE : scoreOf(best.makespan())));
  }

  /** Measured from the best ant, since rounding shifts all scores about alike. */
  private long scoreOf(double value) {
    double toGo = (goal.value(survey.scheduleOf(nest.best())) - value) * survey.scoreScale();
    return nest.best().score() - Math.round(toGo);
  }

  private void absorb(Harvest harvest) {
    nest = harvest.nest();
    List<Improvement> finds = List.of();
    for (Ant ant : nest.elite) {
      Schedule found = survey.scheduleOf(ant);
      double value = goal.value(found);
      if (value < goal.value(best)) {
        best = found;
        finds = wayTo(ant, value, harvest);
      }
    }
    effort =
        new Effort(
                harvest.devices(),
                effort.seconds() + harvest.busyMillisUntil(Long.MAX_VALUE) / 1e3,
                effort.steps() + harvest.steps(),
                effort.rounds() + 1,
                effort.history())
            .with(finds)
            .reached(goal.value(best));
  }

  /** The round's finds down to this ant, with scores turned into values by way of its own. */
  private List<Improvement> wayTo(Ant ant, double value, Harvest harvest) {
    return harvest.finds().stream()
        .filter(find -> find.score() >= ant.score() && find.score() < Market.LATE)
        .map(
            find ->
                new Improvement(
                    effort.seconds() + harvest.busyMillisUntil(find.millis()) / 1e3,
                    value + (find.score() - ant.score()) / survey.scoreScale()))
        .toList();
  }
}
