package myrmex.colony.arrival;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import myrmex.colony.Algorithm;
import myrmex.colony.LowerBound;
import myrmex.colony.Mechanism;
import myrmex.colony.Problem;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.colony.heuristic.ListScheduling;
import myrmex.colony.search.Round;
import myrmex.colony.timeline.Bound;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Standing;
import myrmex.colony.timeline.Tactics;

/**
 * The search for the least mean wait of any workload. A {@link Market} gives the bound and a plan,
 * ants learn by which {@link Rule} to follow that, and an {@link Annealer} improves what they
 * build.
 */
public final class ArrivalColony implements Colony {
  private static final long serialVersionUID = 1L;

  /** Up to so many tasks × machines, every list heuristic is tried for the first timeline. */
  private static final int SMALL = 10_000;

  /** Above so many tasks × types, there are no prices. */
  private static final double MOST_QUOTES = 3e7;

  private static final double ROUNDING = 1e-12;

  private final Workload workload;
  private final Tactics tactics;
  private final Rule rule;
  private final Standing start;

  /** How long an ant took. Only a timed round reads it, so as not to begin what it cannot end. */
  private final long antNanos;

  public ArrivalColony(Workload workload, Tactics tactics) {
    this.workload = workload;
    this.tactics = tactics;
    Timeline best = firstTimeline();
    double[] ready = earliestStarts(workload);
    double unavoidable = new Timeline(best.assignment(), ready).meanWait(workload);
    Bound bound = new Bound(unavoidable, LowerBound.Source.CRITICAL_PATH);
    Plan plan = null;
    if (best.meanWait(workload) > unavoidable
        && (double) workload.tasks() * workload.problem().types() <= MOST_QUOTES) {
      plan = Market.clear(workload, ready, best);
      bound = bound.max(new Bound(plan.bound(), LowerBound.Source.WORK));
    }
    rule =
        new Rule(
            workload,
            tactics.uses(Mechanism.PRICES) ? plan : null,
            tactics.uses(Mechanism.BIDIRECTIONAL));
    float[] trails = Trails.first(tactics);
    long began = System.nanoTime();
    Timeline built = rule.build(new Trails(tactics, trails).strongest(new SplittableRandom(0)), 0);
    antNanos = System.nanoTime() - began;
    best = built.meanWait(workload) < best.meanWait(workload) ? built : best;
    if (tactics.exact()
        && workload.tasks() <= CompleteSearch.MOST_TASKS
        && best.meanWait(workload) > bound.value()) {
      CompleteSearch search = new CompleteSearch(workload, best);
      boolean isOptimal = search.run();
      best = search.best();
      double least = isOptimal ? best.meanWait(workload) * (1 - ROUNDING) : 0;
      bound = bound.max(new Bound(least, LowerBound.Source.SEARCH));
    }
    start = new Standing(best, best.meanWait(workload), bound, trails);
  }

  private Timeline firstTimeline() {
    List<Algorithm> tried = new ArrayList<>(List.of(Algorithm.MCT));
    if (tactics.uses(Mechanism.SEEDING)) {
      tried.add(Algorithm.MIN_MIN);
      if ((double) workload.tasks() * Math.max(10, workload.machines()) <= SMALL) {
        Collections.addAll(
            tried,
            Algorithm.ROUND_ROBIN,
            Algorithm.LONGEST_FIRST,
            Algorithm.MAX_MIN,
            Algorithm.SUFFERAGE);
      }
    }
    return tried.stream()
        .map(name -> ListScheduling.of(workload, name))
        .min(Comparator.comparingDouble(timeline -> timeline.meanWait(workload)))
        .orElseThrow();
  }

  /** When each task could start if every machine were empty, and transfers took no time. */
  private static double[] earliestStarts(Workload workload) {
    Problem problem = workload.problem();
    double[] opens = Market.openings(workload);
    double[] starts = new double[workload.tasks()];
    double[] ends = new double[workload.tasks()];
    for (int task : workload.order()) {
      double ready = workload.release(task);
      for (int parent : workload.parents(task)) {
        ready = Math.max(ready, ends[parent]);
      }
      starts[task] = Double.POSITIVE_INFINITY;
      ends[task] = Double.POSITIVE_INFINITY;
      for (int type = 0; type < opens.length; type++) {
        double time = problem.timeOnType(task, type);
        if (Double.isFinite(time)) {
          starts[task] = Math.min(starts[task], Math.max(ready, opens[type]));
          ends[task] = Math.min(ends[task], Math.max(ready, opens[type]) + time);
        }
      }
    }
    return starts;
  }

  @Override
  public Standing start() {
    return start;
  }

  @Override
  public Findings improve(Standing from, Round round, int island, int cores, double goodEnough)
      throws InterruptedException {
    return new Island(workload, tactics, rule, from, round, island, goodEnough)
        .run(cores, antNanos);
  }

  @Override
  public long heapBytes() {
    return (500L + workload.problem().types()) * workload.tasks() + 600L * workload.machines();
  }
}
