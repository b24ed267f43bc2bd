package myrmex.colony;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import myrmex.gpu.Ant;
import myrmex.gpu.Device;
import myrmex.gpu.Generation.Market;
import org.jspecify.annotations.Nullable;

/**
 * The colony's rounds toward one goal. Between rounds, all is checked against the problem itself.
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

  private final Plan plan;
  private final Goal goal;
  private final Schedule start;
  private final Survey survey;
  private Nest nest;
  private Schedule best;
  private Effort effort;

  /** A new search from {@code start}, or the rest of the one that {@code resumed} holds. */
  Search(
      Problem problem,
      Plan plan,
      Goal goal,
      Schedule start,
      Schedule seed,
      Effort before,
      @Nullable Checkpoint resumed) {
    long began = System.nanoTime();
    this.plan = plan;
    this.goal = goal;
    this.start = resumed == null ? start : Schedule.evaluate(problem, resumed.start);
    List<Schedule> known = new ArrayList<>(List.of(this.start));
    if (resumed != null) {
      resumed
          .memory
          .elite()
          .forEach(assignment -> known.add(Schedule.evaluate(problem, assignment)));
    }
    this.survey = new Survey(problem, goal, known, plan.mechanisms(), plan.learns(), plan.seed());
    if (resumed == null) {
      this.nest = survey.firstNest(start, seed);
      this.best = start;
      this.effort = before.at(before.seconds() + (System.nanoTime() - began) / NANOS);
    } else {
      this.nest = survey.nestOf(resumed.memory, known.subList(1, known.size()));
      this.best = Schedule.evaluate(problem, resumed.best);
      this.effort = resumed.effort;
    }
  }

  Schedule best() {
    return best;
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
        survey.memoryOf(nest));
  }

  /** Hears of each finished round. */
  @FunctionalInterface
  interface Observer {
    void roundFinished(Search search) throws IOException;
  }

  /** Runs rounds until the budget is spent or the goal's value is at most {@code goodEnough}. */
  void run(double goodEnough, Observer observer) throws IOException, InterruptedException {
    Budget budget = plan.budget();
    while (effort.rounds() < budget.rounds() && goal.value(best) > goodEnough) {
      double secondsLeft = budget.time().toNanos() / NANOS - effort.seconds();
      if (budget.isTimed() && secondsLeft <= 0 && effort.rounds() > 0) {
        return;
      }
      long nanos = (long) (NANOS * secondsLeft / (budget.rounds() - effort.rounds()));
      absorb(plan.islands().run(survey.terrain(), nest, round(Math.max(1, nanos), goodEnough)));
      observer.roundFinished(this);
    }
  }

  private Round round(long nanos, double goodEnough) {
    // Measured from the best ant, since rounding shifts all scores about alike.
    double toGo = (goal.value(survey.scheduleOf(nest.best())) - goodEnough) * survey.scoreScale();
    long enough = nest.best().score() - (long) Math.ceil(toGo);
    Budget budget = plan.budget();
    return new Round(
        plan.seed(),
        effort.rounds(),
        budget.rounds(),
        budget.islands(),
        plan.device(),
        nanos,
        budget.steps(),
        budget.ants(),
        nest.best().score() >= Market.LATE ? 0 : enough);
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
