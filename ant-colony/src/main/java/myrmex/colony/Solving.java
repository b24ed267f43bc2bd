package myrmex.colony;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@link Scheduler#solve}: the seed, the bound, the search, and then the tasks'
 * deadlines.
 */
final class Solving {
  /** Ants cannot tell apart makespans or costs that are this near. */
  private static final double PROVEN = 1e-9;

  private static final double NANOS = 1e9;

  /**
   * What is asked for, apart from how to search. The deadline is NaN where the goal is the
   * makespan.
   */
  record Request(
      Algorithm algorithm,
      double deadline,
      double gap,
      Consumer<Solution> listener,
      Scheduler.@Nullable CheckpointSink checkpoints,
      @Nullable Checkpoint resumed) {}

  private final Problem problem;
  private final Request request;
  private final Search.Plan plan;
  private final long fingerprint;
  private final Schedule minMin;
  private final Prices prices;
  private LowerBound bound;
  private Goal goal;
  private Schedule best;
  private Effort effort;
  private long clock;

  Solving(Problem problem, Request request, Search.Plan plan) {
    this.problem = problem;
    this.request = request;
    this.plan = plan;
    boolean checkpointed = request.checkpoints() != null || request.resumed() != null;
    this.fingerprint = checkpointed ? Checkpoint.fingerprint(problem, request.deadline()) : 0;
    if (request.resumed() != null && request.resumed().fingerprint != fingerprint) {
      throw new BadInputException(
          "the checkpoint is of other tasks, machines or another deadline; start the search again.");
    }
    this.clock = System.nanoTime();
    this.minMin = MinMin.schedule(problem);
    this.best = firstSchedule();
    this.effort = Effort.NONE.at((System.nanoTime() - clock) / NANOS).reached(best.makespan());
    this.clock = System.nanoTime();
    this.prices = Prices.find(problem, minMin);
    Checkpoint resumed = request.resumed();
    this.bound = resumed == null || resumed.bound == null ? LowerBound.of(prices) : resumed.bound;
    this.goal = new Goal.Makespan(prices);
    tick();
  }

  private Schedule firstSchedule() {
    return switch (request.algorithm()) {
      case COLONY, LOCAL_SEARCH ->
          uses(Mechanism.SEEDING) ? minMin : Heuristics.eachOnItsFastest(problem);
      case MIN_MIN -> minMin;
      case ROUND_ROBIN -> Heuristics.roundRobin(problem);
      case MCT, ACS -> Heuristics.minimumCompletionTime(problem);
      case LONGEST_FIRST -> Heuristics.longestFirst(problem);
      case MAX_MIN -> Heuristics.maxMin(problem);
      case SUFFERAGE -> Heuristics.sufferage(problem);
    };
  }

  private boolean uses(Mechanism mechanism) {
    return plan.mechanisms().contains(mechanism);
  }

  /** Books the time since the last call, and the best schedule as it now stands. */
  private void tick() {
    long now = System.nanoTime();
    effort = effort.at(effort.seconds() + (now - clock) / NANOS).reached(goal.value(best));
    clock = now;
  }

  private Solution solution() {
    return new Solution(best, minMin, prices, bound, goal, effort);
  }

  Solution solve() throws IOException, InterruptedException {
    requirePossibleDeadline();
    announceStart();
    if (!Double.isNaN(request.deadline())) {
      lowerCost(Deadlines.latest(request.deadline()));
    } else if (request.algorithm().usesIslands()) {
      shorten(wantedGap());
    } else if (request.algorithm() == Algorithm.ACS) {
      runTextbookColonies();
    }
    if (request.algorithm().usesIslands()) {
      best = new DeadlineRepair(problem, best, goal, plan.seed()).run();
      tick();
    }
    return solution();
  }

  private void requirePossibleDeadline() {
    if (Deadlines.isLate(bound.value(), request.deadline())) {
      throw new BadInputException(
          "no schedule can meet the deadline of %s: the makespan is at least %s. Give a later one."
              .formatted(
                  TypedNumber.format(request.deadline()), TypedNumber.format(bound.value())));
    }
  }

  /** A resumed search has been here before, and has better news. */
  private void announceStart() {
    if (request.resumed() == null) {
      request.listener().accept(solution());
    }
  }

  private Target wantedGap() {
    boolean exact = goal instanceof Goal.Makespan && prices.grid().isWhole();
    return new Target(request.gap(), exact ? prices.rounding() : PROVEN, Double.NaN);
  }

  private void shorten(Target target) throws IOException, InterruptedException {
    if (uses(Mechanism.PRICES) && best.makespan() > target.goodEnough(goal.bound())) {
      consider(Heuristics.byPrice(problem, goal.prices(), minMin.makespan(), goal.horizon()));
    }
    search(target);
  }

  /** First any schedule that meets the deadline, and then the cheapest. */
  private void lowerCost(double deadline) throws IOException, InterruptedException {
    CostGoal cost = CostGoal.of(problem, deadline);
    Schedule greedy =
        Heuristics.byPrice(
            problem,
            uses(Mechanism.PRICES) ? cost.prices() : problem.priceOfEachType(),
            deadline,
            deadline);
    Checkpoint resumed = request.resumed();
    if (resumed != null && resumed.forCost) {
      best = Schedule.evaluate(problem, resumed.start);
    } else if (greedy.makespan() > deadline) {
      shorten(new Target(0, 0, deadline));
      requirePossibleDeadline();
      if (best.makespan() > deadline) {
        throw new BadInputException(
            "no schedule was found for the deadline of %s: the shortest took %s, and the bound is %s. Give a later deadline, or search for longer."
                .formatted(
                    TypedNumber.format(request.deadline()),
                    TypedNumber.format(best.makespan()),
                    TypedNumber.format(bound.value())));
      }
    }
    goal = cost;
    effort = effort.carriedOver();
    consider(greedy);
    announceStart();
    search(wantedGap());
  }

  private void consider(Schedule other) {
    best = goal.value(other) < goal.value(best) ? other : best;
    tick();
  }

  private void search(Target target) throws IOException, InterruptedException {
    if (goal.value(best) <= target.goodEnough(goal.bound())) {
      return;
    }
    Checkpoint resumed = request.resumed();
    boolean continues = resumed != null && resumed.forCost == (goal instanceof CostGoal);
    Search search =
        new Search(
            problem,
            plan,
            goal,
            new Search.Start(best, minMin, bound, effort),
            continues ? resumed : null);
    if (continues) {
      announce(search);
    }
    search.run(
        target,
        after -> {
          if (request.checkpoints() != null) {
            request.checkpoints().save(after.checkpoint(fingerprint));
          }
          announce(after);
        });
    best = search.best();
    bound = search.bound();
    effort = search.effort();
    clock = System.nanoTime();
  }

  private void announce(Search search) {
    request
        .listener()
        .accept(new Solution(search.best(), minMin, prices, search.bound(), goal, search.effort()));
  }

  /** One independent colony for each island, side by side. */
  private void runTextbookColonies() {
    Budget budget = plan.budget();
    long end = clock + budget.time().toNanos() - (long) (effort.seconds() * NANOS);
    double steps = (double) budget.steps() * budget.ants() * budget.rounds();
    List<AntColonySystem> colonies =
        Stream.generate(new SplittableRandom(plan.seed())::split)
            .limit(budget.islands())
            .map(random -> new AntColonySystem(problem, best, random))
            .toList();
    colonies.parallelStream()
        .forEach(
            colony ->
                colony.run(
                    done -> budget.isTimed() ? System.nanoTime() - end < 0 : done < steps,
                    wantedGap().goodEnough(goal.bound())));
    Stream<Improvement> finds =
        colonies.stream()
            .flatMap(colony -> colony.finds().stream())
            .map(
                find ->
                    new Improvement(
                        effort.seconds() + (find.nanos() - clock) / NANOS, find.makespan()))
            .sorted(Comparator.comparingDouble(Improvement::seconds));
    long placed = colonies.stream().mapToLong(AntColonySystem::steps).sum();
    effort = new Effort("cpu", effort.seconds(), placed, 0, effort.history()).with(finds.toList());
    colonies.forEach(colony -> consider(colony.best()));
  }
}
