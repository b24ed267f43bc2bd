package myrmex.colony;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import myrmex.colony.deadline.DeadlineRepair;
import myrmex.colony.deadline.Deadlines;
import myrmex.colony.graph.Heft;
import myrmex.colony.heuristic.AntColonySystem;
import myrmex.colony.heuristic.Heuristics;
import myrmex.colony.heuristic.MinMin;
import myrmex.colony.lp.CostObjective;
import myrmex.colony.lp.MachinePrices;
import myrmex.colony.lp.Objective;
import myrmex.colony.makespan.ColonySearch;
import myrmex.colony.makespan.ColonySettings;
import myrmex.colony.makespan.Incumbent;
import myrmex.colony.makespan.Snapshot;
import myrmex.colony.makespan.StopCriterion;
import myrmex.colony.search.Progress;
import myrmex.core.search.Checkpoints;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@link Scheduler#solve}: the first schedule, the bound, the search, and then the
 * tasks' own deadlines.
 */
final class Solver {
  /** Ants cannot tell apart makespans or costs that are this near. */
  private static final double RESOLUTION = 1e-9;

  private static final double NANOS = 1e9;

  /**
   * What is asked for, apart from how to search. The deadline is NaN where the objective is the
   * makespan.
   */
  record Request(
      Algorithm algorithm,
      double deadline,
      double gap,
      Consumer<Solution> listener,
      @Nullable Checkpoints<Checkpoint> checkpoints,
      @Nullable Checkpoint resumed) {
    /** This request with one more listener. */
    Request heardBy(Consumer<Solution> other) {
      return new Request(algorithm, deadline, gap, listener.andThen(other), checkpoints, resumed);
    }
  }

  private final Problem problem;
  private final Request request;
  private final ColonySettings settings;
  private final long fingerprint;
  private final @Nullable Snapshot resumed;
  private final Schedule minMin;
  private final MachinePrices prices;
  private LowerBound bound;
  private Objective objective;
  private Schedule best;
  private Progress progress;
  private long clock;

  Solver(Problem problem, Request request, ColonySettings settings) {
    this.problem = problem;
    this.request = request;
    this.settings = settings;
    boolean checkpointed =
        request.resumed() != null
            || (request.checkpoints() != null && request.algorithm().usesIslands());
    this.fingerprint = checkpointed ? Checkpoint.fingerprint(problem, request.deadline()) : 0;
    this.resumed = request.resumed() == null ? null : request.resumed().snapshotFor(fingerprint);
    this.clock = System.nanoTime();
    this.minMin = MinMin.schedule(problem);
    this.best = firstSchedule();
    this.progress =
        Progress.NONE.after((System.nanoTime() - clock) / NANOS).reached(best.makespan());
    this.clock = System.nanoTime();
    this.prices = MachinePrices.find(problem, minMin);
    this.bound = resumed == null || resumed.bound() == null ? prices.proof() : resumed.bound();
    this.objective = new Objective.Makespan(prices);
    recordProgress();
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
      case HEFT -> Schedule.evaluate(problem, Heft.of(Workload.of(problem)).assignment());
    };
  }

  private boolean uses(Mechanism mechanism) {
    return settings.mechanisms().contains(mechanism);
  }

  /** Adds the time since the last call, and the present best schedule, to the progress. */
  private void recordProgress() {
    long now = System.nanoTime();
    progress = progress.after((now - clock) / NANOS).reached(objective.value(best));
    clock = now;
  }

  private Incumbent incumbent() {
    return new Incumbent(best, bound, progress);
  }

  private Solution solutionOf(Incumbent incumbent) {
    return new Solution(problem, incumbent, minMin, prices, objective);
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
      best = new DeadlineRepair(problem, best, objective, settings.seed()).run();
      recordProgress();
    }
    return solutionOf(incumbent());
  }

  /** An assignment that was made elsewhere, with the linear programme's bound. */
  Solution measure(int[] machineOf) {
    best = Schedule.evaluate(problem, machineOf);
    if (!Double.isNaN(request.deadline())) {
      objective = CostObjective.of(problem, Deadlines.latest(request.deadline()));
    }
    return solutionOf(incumbent());
  }

  private void requirePossibleDeadline() {
    Deadlines.requirePossible(request.deadline(), bound.value());
  }

  /** A resumed search announces the schedule of its checkpoint instead. */
  private void announceStart() {
    if (resumed == null) {
      announce(incumbent());
    }
  }

  private StopCriterion wantedGap() {
    boolean exact = objective instanceof Objective.Makespan && prices.grid().isWhole();
    return new StopCriterion(request.gap(), exact ? prices.rounding() : RESOLUTION, Double.NaN);
  }

  private void shorten(StopCriterion stop) throws IOException, InterruptedException {
    if (uses(Mechanism.PRICES) && best.makespan() > stop.goodEnough(objective.bound())) {
      consider(
          Heuristics.byPrice(problem, objective.prices(), minMin.makespan(), objective.horizon()));
    }
    search(stop);
  }

  /** First any schedule that meets the deadline, and then the cheapest. */
  private void lowerCost(double deadline) throws IOException, InterruptedException {
    CostObjective cost = CostObjective.of(problem, deadline);
    Schedule greedy =
        Heuristics.byPrice(
            problem,
            uses(Mechanism.PRICES) ? cost.prices() : problem.priceOfEachType(),
            deadline,
            deadline);

    if (resumed != null && resumed.forCost()) {
      best = Schedule.evaluate(problem, resumed.start());
    } else if (greedy.makespan() > deadline) {
      shorten(new StopCriterion(0, 0, deadline));
      requirePossibleDeadline();
      if (best.makespan() > deadline) {
        throw Deadlines.missed(request.deadline(), best.makespan(), bound.value());
      }
    }
    objective = cost;
    progress = progress.forNewObjective();
    consider(greedy);
    announceStart();
    search(wantedGap());
  }

  private void consider(Schedule other) {
    best = objective.value(other) < objective.value(best) ? other : best;
    recordProgress();
  }

  private void search(StopCriterion stop) throws IOException, InterruptedException {
    if (objective.value(best) <= stop.goodEnough(objective.bound())) {
      return;
    }

    boolean continues =
        resumed != null && resumed.forCost() == (objective instanceof CostObjective);
    ColonySearch search =
        new ColonySearch(
            problem, settings, objective, stop, incumbent(), minMin, continues ? resumed : null);
    if (continues) {
      announce(search.firstIncumbent());
    }
    Incumbent found =
        search.solve(
            state -> {
              if (request.checkpoints() != null) {
                request.checkpoints().save(new Checkpoint(fingerprint, search.snapshotOf(state)));
              }
              announce(state.incumbent());
            });
    best = found.schedule();
    bound = found.bound();
    progress = found.progress();
    clock = System.nanoTime();
  }

  private void announce(Incumbent incumbent) {
    request.listener().accept(solutionOf(incumbent));
  }

  /** One independent colony for each island, side by side. */
  private void runTextbookColonies() {
    Budget budget = settings.budget();
    long end = clock + budget.time().toNanos() - (long) (progress.seconds() * NANOS);
    double steps = (double) budget.steps() * budget.ants() * budget.rounds();
    List<AntColonySystem> colonies =
        Stream.generate(new SplittableRandom(settings.seed())::split)
            .limit(budget.islands())
            .map(random -> new AntColonySystem(problem, best, random))
            .toList();
    colonies.parallelStream()
        .forEach(
            colony ->
                colony.run(
                    done -> budget.isTimed() ? System.nanoTime() - end < 0 : done < steps,
                    wantedGap().goodEnough(objective.bound())));
    Stream<Improvement> finds =
        colonies.stream()
            .flatMap(colony -> colony.finds().stream())
            .map(
                find ->
                    new Improvement(
                        progress.seconds() + (find.nanos() - clock) / NANOS, find.makespan()))
            .sorted(Comparator.comparingDouble(Improvement::seconds));
    long placed = colonies.stream().mapToLong(AntColonySystem::steps).sum();
    progress =
        new Progress("cpu", progress.seconds(), placed, 0, progress.history()).with(finds.toList());
    colonies.forEach(colony -> consider(colony.best()));
  }
}
