package myrmex.colony.arrival;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import myrmex.colony.Improvement;
import myrmex.colony.Mechanism;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.colony.search.Round;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Standing;
import myrmex.colony.timeline.Tactics;

/** One island's round: generations of ants early in the search, and then annealing. */
final class Island {
  /** The ants have this first share of the whole search, and at most so many walk in a round. */
  private static final double ANTS_SHARE = 0.4;

  private static final int MOST_ANTS = 150;

  /** What dispatching a task costs, in the steps of an {@link Edit}. */
  private static final int STEPS_TO_DISPATCH = 25;

  /** An annealing run has at most so many steps for each task, so a small workload gets many. */
  private static final double LONGEST_RUN = 200_000;

  /** The first temperature of such a run, in mean waits. Shorter runs begin colder. */
  private static final double HOTTEST = 0.6;

  /** The first run of a round is cold, and takes at most this share of what is left. */
  private static final double COLD_SHARE = 0.1;

  private static final double CLEARLY_WORSE = 1.001;
  private static final double WARMEST = 8;

  /** About how long a step takes. */
  private static final double STEP_NANOS = 40;

  private static final int MOVES_BETWEEN_LOOKS = 64;

  private final Workload workload;
  private final Tactics tactics;
  private final Rule rule;
  private final Standing from;
  private final Round round;
  private final SplittableRandom random;
  private final double goodEnough;
  private final Trails trails;
  private final long began = System.nanoTime();
  private final List<Improvement> history = new ArrayList<>();
  private Timeline best;
  private double value;
  private long steps;

  Island(
      Workload workload,
      Tactics tactics,
      Rule rule,
      Standing from,
      Round round,
      int island,
      double goodEnough) {
    this.workload = workload;
    this.tactics = tactics;
    this.rule = rule;
    this.from = from;
    this.round = round;
    this.goodEnough = Math.max(goodEnough, from.bound().value());
    random = round.randomFor(island);
    trails = new Trails(tactics, from.trails());
    best = from.best();
    value = from.value();
  }

  Colony.Findings run(int cores, long antNanos) throws InterruptedException {
    // An ant needs a few hundred bytes for each task, and heapBytes allows for one at a time.
    long spare = Runtime.getRuntime().maxMemory() / 4 / (300L * workload.tasks());
    int width = round.isTimed() ? (int) Math.max(1, Math.min(cores, spare)) : 1;
    ExecutorService threads = Executors.newFixedThreadPool(width);
    try {
      if (tactics.usesPheromone()) {
        sendAnts(threads, width, antNanos);
      }
      annealInRuns(threads, width);
    } finally {
      threads.shutdownNow();
    }
    return new Colony.Findings(
        new Standing(best, value, from.bound(), trails.levels()), steps, history, "cpu");
  }

  private record Found(Timeline timeline, double value, long steps) {}

  private double budget() {
    return (double) round.steps() * Math.max(1, round.ants());
  }

  /** The share of the round that is over, with these steps that are not counted yet. */
  private double spent(long more) {
    return round.isTimed()
        ? (double) (System.nanoTime() - began) / Math.max(1, round.nanos())
        : (steps + more) / budget();
  }

  private void sendAnts(ExecutorService threads, int width, long antNanos)
      throws InterruptedException {
    double until = Math.min(1, ANTS_SHARE * round.rounds() - round.number());
    long stepsOfAnt = (long) STEPS_TO_DISPATCH * workload.tasks() + workload.machines();
    double each = round.isTimed() ? (double) antNanos / round.nanos() : stepsOfAnt / budget();
    int[] leader = trails.strongest(random);
    double least = Double.POSITIVE_INFINITY;
    for (int sent = 0; sent < MOST_ANTS && value > goodEnough && spent(0) + each <= until; sent++) {
      double before = spent(0);
      List<int[]> walks = new ArrayList<>();
      List<Callable<Found>> ants = new ArrayList<>();
      for (int ant = 0; ant < width; ant++) {
        int[] walk = sent + ant == 0 ? leader : trails.walk(random);
        walks.add(walk);
        ants.add(() -> found(rule.build(walk, 0), stepsOfAnt));
      }
      List<Found> built = all(threads, ants);
      for (int ant = 0; ant < width; ant++) {
        if (built.get(ant).value < least) {
          least = built.get(ant).value;
          leader = walks.get(ant);
          trails.reinforce(leader);
        }
      }
      trails.reinforce(leader);
      each = spent(0) - before;
    }
  }

  private Found found(Timeline timeline, long work) {
    return new Found(timeline, timeline.meanWait(workload), work);
  }

  /** A run that ends clearly worse than the best makes the next colder; any other, warmer. */
  private void annealInRuns(ExecutorService threads, int width) throws InterruptedException {
    double length = round.isTimed() ? round.nanos() / STEP_NANOS : budget();
    double longest = LONGEST_RUN * workload.tasks() / length;
    double warmth = 0;
    while (value > goodEnough && spent(0) < 1) {
      double left = 1 - spent(0);
      double share =
          warmth == 0 ? COLD_SHARE * Math.min(left, longest) : left / Math.ceil(left / longest);
      double until = Math.min(1, spent(0) + share);
      double heat = warmth * HOTTEST * Math.sqrt(share / longest);
      List<Callable<Found>> chains = new ArrayList<>();
      for (int chain = 0; chain < width; chain++) {
        SplittableRandom own = random.split();
        chains.add(() -> anneal(until, heat * own.nextDouble(0.5, 2), own));
      }
      double reached = all(threads, chains).stream().mapToDouble(Found::value).min().orElseThrow();
      warmth =
          warmth == 0
              ? 1
              : reached > value * CLEARLY_WORSE ? warmth / 2 : Math.min(WARMEST, 2 * warmth);
    }
  }

  /** The temperature falls to 0 at the share {@code until} of the round. */
  private Found anneal(double until, double heat, SplittableRandom own)
      throws InterruptedException {
    double since = spent(0);
    Annealer annealer = new Annealer(workload, best, tactics.uses(Mechanism.BIDIRECTIONAL), own);
    for (double now = since; now < until; now = spent(annealer.steps())) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      if (annealer.meanWait() <= goodEnough) {
        break;
      }
      double left = (until - now) / (until - since);
      annealer.run(MOVES_BETWEEN_LOOKS, heat * value * left * left);
    }
    return found(annealer.timeline(), annealer.steps());
  }

  /** Runs them side by side, and keeps the best. */
  private List<Found> all(ExecutorService threads, List<Callable<Found>> work)
      throws InterruptedException {
    List<Found> results = new ArrayList<>();
    for (Future<Found> future : threads.invokeAll(work)) {
      try {
        results.add(future.get());
      } catch (ExecutionException e) {
        if (e.getCause() instanceof Error error) {
          throw error;
        }
        throw new IllegalStateException(e.getCause());
      }
    }
    for (Found found : results) {
      steps += found.steps;
      if (found.value < value) {
        best = found.timeline;
        value = found.value;
        history.add(new Improvement((System.nanoTime() - began) / 1e9, value));
      }
    }
    return results;
  }
}
