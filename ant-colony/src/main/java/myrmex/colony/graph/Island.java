package myrmex.colony.graph;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import myrmex.colony.Improvement;
import myrmex.colony.LowerBound;
import myrmex.colony.Mechanism;
import myrmex.colony.search.Round;
import myrmex.colony.timeline.Bound;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Standing;
import myrmex.colony.timeline.Tactics;

/**
 * One island in one round: generations of ants, each longer than the last, and the exact search.
 */
final class Island {
  private static final int ELITE = 8;
  private static final int ANTS = 4;

  /** An ant's steps for each task: in the first generation, and at most in the first round. */
  private static final double FIRST = 100;

  private static final double LONGEST = 20_000;
  private static final double GROWTH = 1.2;

  private final TaskGraph graph;
  private final Tactics tactics;
  private final Rounding rounding;
  private final Round round;
  private final SplittableRandom random;
  private final Allowance.Deadline deadline;
  private final Trails trails;
  private final List<Plan> elite = new ArrayList<>();
  private final List<Improvement> history = new ArrayList<>();
  private Plan best;
  private Bound bound;
  private long steps;
  private long exactSteps;

  Island(
      Plan best,
      Standing from,
      Tactics tactics,
      Rounding rounding,
      Round round,
      int number,
      long began) {
    graph = best.graph;
    this.best = best;
    this.tactics = tactics;
    this.rounding = rounding;
    this.round = round;
    random = round.randomFor(number);
    deadline =
        new Allowance.Deadline(
            began, round.isTimed() ? round.nanos() : Long.MAX_VALUE, Thread.currentThread());
    trails = new Trails(graph);
    trails.restore(from.trails());
    bound = from.bound();
  }

  /** Lets the ants start from the best plan. */
  void seed() {
    elite.add(best);
  }

  Colony.Findings run(int cores, double goodEnough) throws InterruptedException {
    int ants = round.ants() > 0 ? round.ants() : Math.max(ANTS, round.isTimed() ? cores : 0);
    Ant[] workers = new Ant[Math.max(1, Math.min(cores, ants))];
    for (int worker = 0; worker < workers.length; worker++) {
      workers[worker] = new Ant(graph, trails, tactics);
    }
    double wanted = FIRST * graph.tasks;
    while (best.makespan > goodEnough && !isOptimal() && !deadline.hasPassed()) {
      double left = stepsLeft(ants);
      if (left < 1) {
        break;
      }
      long length = (long) (left < 2 * wanted ? left : wanted);
      learn(generation(workers, ants, length, Math.max(goodEnough, bound.value())));
      searchExactly(ants);
      wanted = Math.min(GROWTH * wanted, LONGEST * graph.tasks * (round.number() + 1));
    }
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    Bound proven = isOptimal() ? new Bound(best.makespan, bound.source()) : bound;
    return new Colony.Findings(
        new Standing(best.timeline(), best.makespan, proven, trails.stored()),
        steps,
        List.copyOf(history),
        "cpu");
  }

  private boolean isOptimal() {
    return rounding.meets(best.makespan, bound.value());
  }

  /**
   * For each ant. In a timed round it goes by the pace so far, so that the last ants cool in time.
   */
  private double stepsLeft(int ants) {
    if (!round.isTimed()) {
      return round.steps() - (double) steps / ants;
    }
    return steps == 0
        ? Double.POSITIVE_INFINITY
        : Math.max(graph.tasks, steps / deadline.seconds() * deadline.nanosLeft() / 1e9 / ants);
  }

  /** The ants' tours in their order. Those whose turn comes after the deadline are left out. */
  private List<Ant.Tour> generation(Ant[] workers, int ants, long length, double goal) {
    long[] seeds = random.longs(ants).toArray();
    IntStream shares = IntStream.range(0, workers.length);
    return (workers.length > 1 ? shares.parallel() : shares)
        .mapToObj(
            worker -> {
              List<Ant.Tour> tours = new ArrayList<>();
              long to = (worker + 1L) * ants / workers.length;
              for (long ant = (long) worker * ants / workers.length; ant < to; ant++) {
                if (!deadline.hasPassed()) {
                  workers[worker]
                      .walk(elite, goal, seeds[(int) ant], length, deadline)
                      .ifPresent(tours::add);
                }
              }
              return tours;
            })
        .flatMap(List::stream)
        .toList();
  }

  private void learn(List<Ant.Tour> tours) {
    tours.forEach(tour -> admit(tour.plan()));
    for (Ant.Tour tour : tours) {
      steps += Math.max(1, tour.steps());
      record(tour.plan(), tour.seconds());
      if (tactics.usesPheromone()) {
        trails.visit(tour.plan(), 1f / tours.size(), tactics.uses(Mechanism.NEIGHBOURS));
        Plan backward = tour.backward();
        if (backward != null && backward.makespan > 0) {
          trails.raise(backward, Math.min(1, elite.get(0).makespan / backward.makespan));
        }
      }
    }
    if (tactics.usesPheromone() && !elite.isEmpty()) {
      trails.follow(elite);
    }
    if (tactics.uses(Mechanism.PRICES) && !elite.isEmpty()) {
      trails.adjustPrices(elite.get(0));
    }
  }

  /** A plan replaces one of the same makespan, so that the elite stays varied and still drifts. */
  private void admit(Plan plan) {
    elite.removeIf(other -> other.makespan == plan.makespan);
    elite.add(plan);
    elite.sort(Comparator.comparingDouble(other -> other.makespan));
    if (elite.size() > ELITE) {
      elite.remove(ELITE);
    }
  }

  private void record(Plan plan, double seconds) {
    if (plan.makespan < best.makespan) {
      best = plan;
      double last = history.isEmpty() ? 0 : history.get(history.size() - 1).seconds();
      history.add(new Improvement(Math.max(last, seconds), plan.makespan));
    }
  }

  /**
   * Each try starts anew, with twice the steps of all before it. The tries take a share of the
   * round that falls with the size of the graph, as does their chance to end.
   */
  private void searchExactly(int ants) {
    if (!tactics.exact() || graph.tasks > ExactSearch.MOST_TASKS || isOptimal()) {
      return;
    }
    double share = Math.min(1, 64.0 / graph.tasks / graph.tasks);
    long allowed = (long) Math.min(share * (steps - exactSteps), stepsLeft(ants) * ants);
    if (allowed > 2 * exactSteps) {
      Allowance allowance = new Allowance(allowed, deadline);
      ExactSearch.Outcome outcome = ExactSearch.run(best, rounding, allowance);
      steps += allowance.spent();
      exactSteps += allowance.spent();
      record(outcome.best(), deadline.seconds());
      if (outcome.optimal()) {
        bound = bound.max(new Bound(best.makespan, LowerBound.Source.SEARCH));
      }
    }
  }
}
