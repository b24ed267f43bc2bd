package myrmex.colony.packing;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import myrmex.colony.estate.Estate;
import myrmex.colony.search.Round;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.packing.PackGeneration;
import myrmex.gpu.packing.PackKernel;
import org.jspecify.annotations.Nullable;

/**
 * One island for one round. It makes attempts on a better mix of hosts than the best placement has.
 * Each attempt is one annealing run over many generations. One that has failed before is {@link
 * #GROWTH} times as long as it was then.
 */
final class PackIsland {
  /** This and the next are lengths, in steps per series. */
  private static final int FIRST_ATTEMPT = 16;

  private static final int GENERATION = 16;
  private static final int FEWEST_SERIES_COUNTED = 100;
  private static final int GROWTH = 4;

  /** What a move of a running series costs, as a share of the mean peak. */
  private static final double MOVE_COST = 0.2;

  private static final float EVAPORATION = 0.3f;

  /** The chance that an attempt's first ants place anew a series that has no trail. */
  private static final double REDO = 0.05;

  private final PackProblem problem;

  /** The number of series, as lengths count it. */
  private final long unit;

  /** The cost of an overload as large as a series' mean peak. */
  private final double peakCost;

  private int[] best;
  private double failedAt;
  private int failures;
  private PackState.@Nullable Attempt attempt;

  private PackIsland(PackProblem problem, PackState state) {
    this.problem = problem;

    unit = Math.max(FEWEST_SERIES_COUNTED, state.best().length);
    peakCost =
        PackGeneration.BASE_PRICE
            * problem.weights().ofSeries().stream()
                .mapToInt(own -> Arrays.stream(own).max().orElseThrow())
                .average()
                .orElseThrow();
    best = state.best();
    failedAt = state.failedAt();
    failures = state.failures();
    attempt = state.attempt();
  }

  /** Runs island {@code number} for one round, on a GPU or on so many threads. */
  static PackState search(
      PackProblem problem, PackState state, Round round, int number, int threads)
      throws InterruptedException {
    long started = System.nanoTime();
    PackIsland island = new PackIsland(problem, state);
    SplittableRandom seeds = round.randomFor(number);
    try (PackKernel kernel =
        PackKernel.open(problem.device(), problem.weights(), threads, number, round.ants())) {
      StepClock clock = new StepClock(round, started, 2 * island.unit);
      FillingSearch fillings = new FillingSearch(problem, seeds.split());
      if (state.rounds() == 0) {
        island.best = fillings.improveAtOnce(island.best, clock).orElse(island.best);
      }
      while (clock.allowed() > 0 && island.ensureAttempt(clock)) {
        island.runGeneration(
            kernel, round.ants() > 0 ? round.ants() : kernel.width(), seeds.nextLong(), clock);
        island.tryFillings(fillings, clock);
      }
      return new PackState(
          island.best,
          island.failedAt,
          island.failures,
          island.attempt,
          kernel.device(),
          state.rounds(),
          state.seconds() + (System.nanoTime() - started) / 1e9);
    }
  }

  /** Starts an attempt unless one is under way. Returns false if there is nothing to try. */
  private boolean ensureAttempt(StepClock clock) {
    if (attempt == null) {
      attempt =
          new AttemptPlanner(problem, best)
              .next(failedAt, failures)
              .map(start -> begin(start, fullTrails(), clock))
              .orElse(null);
    }
    return attempt != null;
  }

  /** Once the ants have failed, it takes turns with them. */
  private void tryFillings(FillingSearch fillings, StepClock clock) {
    if (failedAt > 0 && attempt != null) {
      fillings
          .improve(best, GENERATION * unit, clock)
          .ifPresent(
              found -> {
                best = found;
                attempt = null;
              });
    }
  }

  private float[] fullTrails() {
    float[] trails = new float[best.length];
    Arrays.fill(trails, 1);
    return trails;
  }

  /** If the budget has no room for a longer attempt after it, this one takes all that is left. */
  private PackState.Attempt begin(AttemptPlanner.Start start, float[] trails, StepClock clock) {
    double length = FIRST_ATTEMPT * unit * Math.pow(GROWTH, Math.min(start.level(), 12));
    boolean last =
        start.level() > 0 && problem.homes() == null && clock.leftInAll() < GROWTH * length;
    return new PackState.Attempt(
        start.hosts(),
        start.hostOf(),
        trails,
        Math.max(1, last ? clock.leftInAll() : (long) length),
        0,
        Long.MAX_VALUE);
  }

  private void runGeneration(PackKernel kernel, int ants, long seed, StepClock clock)
      throws InterruptedException {
    PackState.Attempt now = Objects.requireNonNull(attempt);
    long length = now.done() + Math.max(1, Math.min(now.length() - now.done(), clock.leftInAll()));
    int steps =
        (int)
            Math.max(
                1,
                Math.min(
                    Math.min(GENERATION * unit, 1 << 24),
                    Math.min(length - now.done(), clock.allowed())));
    PackGeneration generation =
        new PackGeneration(
            Arrays.stream(now.hosts()).map(problem.estate()::typeOf).toArray(),
            ants,
            seed,
            (int) Math.max(1, peakCost / PackGeneration.BASE_PRICE),
            constructionOf(now),
            annealingOf(now.done(), steps, length, now.length()),
            moveLimitOn(now.hosts()));
    // A budget in steps fixes the generations, whichever device runs them.
    Optional<Ant> result =
        clock.isTimed()
            ? kernel.tryRun(generation, clock.deadlineNanos())
            : Optional.of(kernel.run(generation));
    if (result.isEmpty()) {
      clock.restart();
      return;
    }
    Ant ant = result.get();
    clock.took(steps, ant.score() > 0);
    float[] trails = now.trails().clone();
    for (int one = 0; one < trails.length; one++) {
      trails[one] += EVAPORATION * ((ant.choice()[one] == now.hostOf()[one] ? 1 : 0) - trails[one]);
    }
    attempt =
        new PackState.Attempt(
            now.hosts(), ant.choice(), trails, now.length(), now.done() + steps, ant.score());
    int[] placement = Arrays.stream(ant.choice()).map(place -> now.hosts()[place]).toArray();
    if (ant.score() == 0 && problem.isAnswer(placement)) {
      succeed(placement);
    } else if (ant.score() == 0 || now.done() + steps >= length) {
      fail(attempt, clock);
    }
  }

  private void succeed(int[] placement) {
    Homes homes = problem.homes();
    int[] found =
        homes == null ? placement : MoveTrimmer.withoutNeedlessMoves(problem, homes, placement);
    attempt = null;
    boolean steady =
        homes == null && problem.estate().types().size() == 1 && problem.isAnswer(best);
    failures = steady ? Math.max(0, failures - 1) : 0;
    best = found;
  }

  /** If the next attempt is on the same hosts, it goes on from here, unless moves are limited. */
  private void fail(PackState.Attempt failed, StepClock clock) {
    int[] mix = HostNumbers.mix(failed.hosts(), problem.estate());
    boolean answered = problem.isAnswer(best);
    MixChoices choices = new MixChoices(problem, problem.mixOf(best));
    boolean bisected =
        answered
            && !problem.localSearchOnly()
            && choices.halfway(failedAt).isPresent()
            && choices.closedBy(mix) > 1
            && problem.cost(mix) > failedAt;
    failedAt = answered ? Math.max(failedAt, problem.cost(mix)) : failedAt;
    failures += bisected ? 0 : 1;
    attempt =
        new AttemptPlanner(problem, best)
            .next(failedAt, failures)
            .map(
                next ->
                    problem.homes() == null
                            && Arrays.equals(mix, HostNumbers.mix(next.hosts(), problem.estate()))
                        ? begin(
                            new AttemptPlanner.Start(failed.hosts(), failed.hostOf(), next.level()),
                            failed.trails(),
                            clock)
                        : begin(next, fullTrails(), clock))
            .orElse(null);
  }

  private PackGeneration.Construction constructionOf(PackState.Attempt now) {
    boolean first = now.done() == 0 && !problem.localSearchOnly();
    int[] redo = new int[best.length];
    Arrays.setAll(
        redo,
        one ->
            problem.pinnedTo()[one] != Estate.NONE
                ? PackGeneration.PINNED
                : first && problem.homes() == null
                    ? (int) (REDO * PackGeneration.ALWAYS * (1 - now.trails()[one]))
                    : 0);
    return new PackGeneration.Construction(now.hostOf(), redo, first);
  }

  private PackGeneration.Annealing annealingOf(long done, int steps, long length, long planned) {
    CoolingSchedule schedule =
        problem.homes() != null
            ? CoolingSchedule.COLD
            : planned >= CoolingSchedule.SLOW_FROM * unit
                ? CoolingSchedule.SLOW
                : CoolingSchedule.QUICK;
    return schedule.part(done, steps, length, peakCost, !problem.localSearchOnly());
  }

  private PackGeneration.MoveLimit moveLimitOn(int[] hosts) {
    Homes homes = problem.homes();
    return homes == null
        ? PackGeneration.MoveLimit.none(best.length)
        : homes.limitOn(hosts, MOVE_COST * peakCost);
  }
}
