package myrmex.colony;

import java.io.IOException;
import java.util.function.Consumer;
import myrmex.colony.deadline.Deadlines;
import myrmex.colony.graph.Heft;
import myrmex.colony.heuristic.ListScheduling;
import myrmex.colony.makespan.ColonySettings;
import myrmex.colony.punctual.Punctuality;
import myrmex.colony.rounds.ColonyKind;
import myrmex.colony.rounds.TimelineSearch;
import myrmex.colony.search.Progress;
import myrmex.colony.timeline.Bound;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Standing;
import myrmex.colony.timeline.Tactics;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;
import myrmex.gpu.Device;
import org.jspecify.annotations.Nullable;

/** One call of {@link Scheduler#solve(Workload)}. */
final class TimelineSolver {
  private static final double NANOS = 1e9;

  private final Workload workload;
  private final Goal goal;
  private final Solver.Request request;
  private final ColonySettings settings;
  private final Consumer<TimelineSolution> listener;

  TimelineSolver(
      Workload workload,
      Goal goal,
      Solver.Request request,
      ColonySettings settings,
      Consumer<TimelineSolution> listener) {
    this.workload = workload;
    this.goal = goal;
    this.request = request;
    this.settings = settings;
    this.listener = listener;
  }

  TimelineSolution solve() throws IOException, InterruptedException {
    Algorithm algorithm = request.algorithm();
    if (ColonyKind.isAssignment(workload, goal)) {
      return checked(solveAssignment());
    }
    if (algorithm == Algorithm.ACS) {
      throw new BadInputException(
          "acs only assigns independent tasks that each take a whole machine. Add --exclusive for those, or use colony.");
    }
    if (algorithm.usesIslands()) {
      return checked(search());
    }
    long began = System.nanoTime();
    Timeline timeline =
        algorithm == Algorithm.HEFT ? Heft.of(workload) : ListScheduling.of(workload, algorithm);
    return checked(measured(timeline, began));
  }

  TimelineSolution solve(SchedulingAlgorithm own) {
    long began = System.nanoTime();
    Timeline timeline = own.schedule(workload, goal, settings.seed(), settings.budget().time());
    TimelineCheck.faultOf(workload, timeline)
        .ifPresent(
            fault -> {
              throw new BadInputException("the timeline is not valid: " + fault + ".");
            });
    if (Deadlines.isLate(timeline.makespan(workload), goal.deadline())) {
      throw new BadInputException(
          "the schedule ends at %s, after the deadline of %s."
              .formatted(
                  TypedNumber.format(timeline.makespan(workload)),
                  TypedNumber.format(goal.deadline())));
    }
    return measured(timeline, began);
  }

  private TimelineSolution checked(TimelineSolution solution) {
    TimelineCheck.faultOf(workload, solution.timeline())
        .ifPresent(
            fault -> {
              throw new IllegalStateException(
                  request.algorithm() + " made a timeline that is not valid: " + fault);
            });
    return solution;
  }

  private TimelineSolution solveAssignment() throws IOException, InterruptedException {
    Solver.Request heard =
        request.heardBy(best -> listener.accept(of(best, null, best.progress())));
    Solution best = new Solver(workload.problem(), heard, settings).solve();
    return of(best, null, best.progress());
  }

  private TimelineSolution of(Solution solution, @Nullable Timeline timeline, Progress progress) {
    Bound makespan = new Bound(solution.lowerBound(), solution.proof().source());
    return new TimelineSolution(
        workload,
        solution.isForCost()
            ? goal
            : new Goal(Goal.Objective.MAKESPAN, goal.deadline(), goal.billingPeriod()),
        timeline,
        solution.isForCost()
            ? new Bound(solution.objectiveBound(), LowerBound.Source.PRICES)
            : makespan,
        makespan,
        progress,
        solution);
  }

  /** A timeline that no colony made, beside the bound that a colony would start with. */
  private TimelineSolution measured(Timeline timeline, long began) {
    Progress progress =
        Progress.NONE.after(secondsSince(began)).reached(goal.value(workload, timeline));
    long boundBegan = System.nanoTime();
    TimelineSolution solution;
    if (ColonyKind.isAssignment(workload, goal)) {
      Solution assignment =
          new Solver(workload.problem(), request, settings).measure(timeline.assignment());
      solution = of(assignment, timeline, progress.after(secondsSince(boundBegan)));
    } else {
      Bound bound = startingBound(goal);
      Bound makespan = goal.objective() == Goal.Objective.MAKESPAN ? bound : makespanBound();
      progress = progress.after(secondsSince(boundBegan));
      solution = new TimelineSolution(workload, goal, timeline, bound, makespan, progress, null);
    }
    listener.accept(solution);
    return solution;
  }

  private Bound startingBound(Goal of) {
    return ColonyKind.of(workload, of).create(workload, of, Tactics.ALL).start().bound();
  }

  private Bound makespanBound() {
    return startingBound(Goal.MAKESPAN);
  }

  private TimelineSolution search() throws IOException, InterruptedException {
    ColonyKind kind = ColonyKind.of(workload, goal);
    if (settings.device() == Device.GPU) {
      kind.requireKernel();
    }
    boolean stored = request.resumed() != null || request.checkpoints() != null;
    long fingerprint = stored ? Checkpoint.fingerprint(workload, goal) : 0;
    TimelineSearch.State resumed =
        request.resumed() == null ? null : request.resumed().stateFor(fingerprint);

    long began = System.nanoTime();
    Bound makespan = goal.objective() == Goal.Objective.MAKESPAN ? null : makespanBound();
    if (makespan != null) {
      Deadlines.requirePossible(goal.deadline(), makespan.value());
    }
    Colony colony =
        kind.create(
            workload,
            goal,
            new Tactics(
                settings.mechanisms(),
                settings.usesPheromone(),
                settings.exact(),
                settings.device()));
    Standing start = colony.start();
    TimelineSearch.State first =
        resumed == null
            ? new TimelineSearch.State(
                start, Progress.NONE.after(secondsSince(began)).reached(start.value()))
            : continued(resumed, start);
    listener.accept(of(first, makespan));

    TimelineSearch.State last =
        new TimelineSearch(
                workload,
                colony,
                settings.budget(),
                settings.seed(),
                request.gap(),
                settings.runner(),
                first)
            .solve(
                state -> {
                  if (request.checkpoints() != null) {
                    request.checkpoints().save(new Checkpoint(fingerprint, state));
                  }
                  listener.accept(of(state, makespan));
                });
    double end = last.standing().best().makespan(workload);
    if (makespan != null && Deadlines.isLate(end, goal.deadline())) {
      throw Deadlines.missed(goal.deadline(), end, makespan.value());
    }
    Standing found = last.standing();
    Timeline punctual = Punctuality.improve(workload, goal, found.best(), settings.seed());
    double value = goal.value(workload, punctual);
    return of(
        new TimelineSearch.State(
            new Standing(punctual, value, found.bound(), found.trails()),
            last.progress().reached(value)),
        makespan);
  }

  /** The trails of another release may have another layout, and then start anew. */
  private static TimelineSearch.State continued(TimelineSearch.State resumed, Standing start) {
    Standing stored = resumed.standing();
    float[] trails =
        stored.trails().length == start.trails().length ? stored.trails() : start.trails();
    return new TimelineSearch.State(
        new Standing(stored.best(), stored.value(), stored.bound().max(start.bound()), trails),
        resumed.progress());
  }

  private TimelineSolution of(TimelineSearch.State state, @Nullable Bound makespan) {
    Standing standing = state.standing();
    boolean late = makespan != null && Double.isInfinite(standing.value());
    Bound onMakespan = makespan == null ? standing.bound() : makespan;
    return new TimelineSolution(
        workload,
        late ? new Goal(Goal.Objective.MAKESPAN, goal.deadline(), goal.billingPeriod()) : goal,
        standing.best(),
        late ? onMakespan : standing.bound(),
        onMakespan,
        state.progress(),
        null);
  }

  private static double secondsSince(long nanos) {
    return (System.nanoTime() - nanos) / NANOS;
  }
}
