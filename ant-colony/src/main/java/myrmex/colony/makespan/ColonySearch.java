package myrmex.colony.makespan;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import myrmex.colony.Budget;
import myrmex.colony.Improvement;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;
import myrmex.colony.lp.CostObjective;
import myrmex.colony.lp.Objective;
import myrmex.colony.search.Progress;
import myrmex.colony.search.Round;
import myrmex.core.search.Checkpoints;
import myrmex.core.search.IterativeSearch;
import myrmex.core.search.SearchState;
import myrmex.core.search.Termination;
import myrmex.core.task.TaskGroup;
import myrmex.gpu.makespan.Generation.Costs;
import org.jspecify.annotations.Nullable;

/**
 * The colony's rounds toward one objective, with a phase of the exact search before and after them.
 * Islands work in scaled integers, so each schedule that they return is evaluated again from the
 * problem's own times.
 */
public final class ColonySearch implements IterativeSearch<ColonySearch.State> {
  /** An island's heap, for each candidate pair. */
  private static final long BYTES_PER_PAIR = 256;

  /** Where the search stands between two rounds. */
  public record State(Incumbent incumbent, ColonyState colony) implements SearchState {

    @Override
    public int rounds() {
      return incumbent.progress().rounds();
    }

    @Override
    public double seconds() {
      return incumbent.progress().seconds();
    }
  }

  private final ColonySettings settings;
  private final Objective objective;
  private final StopCriterion stop;
  private final Schedule start;
  private final GraphEncoding encoding;
  private final Optional<ExactSearch> exact;
  private final State first;

  /**
   * A new search from {@code given}, or the rest of the one that {@code resumed} holds.
   *
   * @param seed the schedule whose completion times shape the initial pheromone
   */
  public ColonySearch(
      Problem problem,
      ColonySettings settings,
      Objective objective,
      StopCriterion stop,
      Incumbent given,
      Schedule seed,
      @Nullable Snapshot resumed) {
    long began = System.nanoTime();
    this.settings = settings;
    this.objective = objective;
    this.stop = stop;
    this.start = resumed == null ? given.schedule() : Schedule.evaluate(problem, resumed.start());
    List<Schedule> known = new ArrayList<>(List.of(start));
    if (resumed != null) {
      resumed
          .memory()
          .elite()
          .forEach(machineOf -> known.add(Schedule.evaluate(problem, machineOf)));
    }
    this.encoding =
        new GraphEncoding(
            problem,
            objective,
            known,
            settings.mechanisms(),
            settings.usesPheromone(),
            settings.seed());
    this.exact =
        objective instanceof Objective.Makespan makespan
            ? ExactSearch.of(problem, makespan.dual(), start, settings, encoding)
            : Optional.empty();
    if (resumed == null) {
      ColonyState colony = encoding.initialState(start, seed);
      Progress progress = given.progress().after((System.nanoTime() - began) / 1e9);
      this.first = new State(new Incumbent(start, given.bound(), progress), colony);
    } else {
      this.first =
          new State(
              new Incumbent(
                  Schedule.evaluate(problem, resumed.best()), given.bound(), resumed.progress()),
              encoding.stateOf(resumed.memory(), known.subList(1, known.size())));
    }
  }

  /** What the search starts or resumes with. */
  public Incumbent firstIncumbent() {
    return first.incumbent;
  }

  public Snapshot snapshotOf(State state) {
    Incumbent best = state.incumbent;
    return new Snapshot(
        objective instanceof CostObjective,
        start.assignment(),
        best.schedule().assignment(),
        best.progress(),
        encoding.memoryOf(state.colony),
        best.bound());
  }

  /** Searches until the budget is spent or the stop criterion is met. */
  public Incumbent solve(Checkpoints<State> checkpoints) throws IOException, InterruptedException {
    Budget budget = settings.budget();
    Duration timeForRounds =
        budget.isTimed()
            ? budget.time().minusNanos(exact.map(ExactSearch::nanosOfPhase).orElse(0L))
            : null;
    return exactPhase(1, run(new Termination(budget.rounds(), timeForRounds), checkpoints))
        .incumbent;
  }

  @Override
  public State start(Optional<State> checkpoint) throws InterruptedException {
    State state = checkpoint.orElse(first);
    return state.rounds() == 0 ? exactPhase(0, state) : state;
  }

  @Override
  public boolean isFinished(State state) {
    return objective.value(state.incumbent.schedule()) <= stop.goodEnough(boundOnObjective(state));
  }

  @Override
  public State round(State state, long nanos) throws IOException, InterruptedException {
    Budget budget = settings.budget();
    ConstructionGraph graph = encoding.graph();
    TaskGroup islands =
        TaskGroup.searching(
            "schedule, round " + (state.rounds() + 1),
            budget.islands(),
            budget.isTimed(),
            BYTES_PER_PAIR * graph.size());
    Round round = Round.of(budget, settings.seed(), state.rounds(), nanos);
    // Each result is merged as it arrives, so that the driver holds only one besides the sum.
    List<IslandResult> merged = new ArrayList<>();
    settings
        .runner()
        .run(
            islands,
            new Island.RoundTask(graph, state.colony, round, settings.device(), scoresOf(state)),
            result -> merged.add(merged.isEmpty() ? result : merged.remove(0).merge(result)));
    return new State(improved(state.incumbent, merged.get(0)), merged.get(0).colony());
  }

  private double boundOnObjective(State state) {
    return objective instanceof CostObjective ? objective.bound() : state.incumbent.bound().value();
  }

  private State exactPhase(int number, State state) throws InterruptedException {
    return exact.isEmpty() || isFinished(state) ? state : exact.get().run(number, state, stop);
  }

  private Island.Scores scoresOf(State state) {
    ScoredSchedule leader = state.colony.best();
    if (leader.score() >= Costs.LATE) {
      return Island.Scores.NONE;
    }
    double bound = boundOnObjective(state);
    return new Island.Scores(
        encoding.scoreOf(bound),
        scoreOf(stop.goodEnough(bound), leader),
        objective instanceof CostObjective
            ? Long.MAX_VALUE
            : scoreOf(state.incumbent.schedule().makespan(), leader));
  }

  /** Measured from a known schedule, since rounding shifts all scores by about the same amount. */
  private long scoreOf(double value, ScoredSchedule known) {
    double toGo = (objective.value(encoding.decode(known)) - value) * encoding.scoreScale();
    return known.score() - Math.round(toGo);
  }

  private Incumbent improved(Incumbent before, IslandResult result) {
    Progress progress = before.progress();
    Schedule best = before.schedule();
    List<Improvement> finds = List.of();
    for (ScoredSchedule member : result.colony().elite()) {
      Schedule found = encoding.decode(member);
      double value = objective.value(found);
      if (value < objective.value(best)) {
        best = found;
        finds = findsDownTo(member.score(), value, result, progress.seconds());
      }
    }
    return new Incumbent(
        best,
        before.bound(),
        new Progress(
                result.devices(),
                progress.seconds() + result.busyMillisUntil(Long.MAX_VALUE) / 1e3,
                progress.steps() + result.steps(),
                progress.rounds() + 1,
                progress.history())
            .with(finds)
            .reached(objective.value(best)));
  }

  /** The round's finds down to this score, which is known to have this value of the objective. */
  private List<Improvement> findsDownTo(
      long score, double value, IslandResult result, double secondsBefore) {
    return result.finds().stream()
        .filter(find -> find.score() >= score && find.score() < Costs.LATE)
        .map(
            find ->
                new Improvement(
                    secondsBefore + result.busyMillisUntil(find.millis()) / 1e3,
                    value + (find.score() - score) / encoding.scoreScale()))
        .toList();
  }
}
