package myrmex.colony.graph;

import java.util.List;
import myrmex.colony.LowerBound;
import myrmex.colony.Mechanism;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.colony.search.Round;
import myrmex.colony.timeline.Bound;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Standing;
import myrmex.colony.timeline.Tactics;
import myrmex.gpu.Device;

/**
 * The search for the shortest makespan of any workload, with or without dependencies. It is never
 * worse than {@link Heft}, and runs on the CPU whatever the device.
 */
public final class GraphColony implements Colony {
  private static final long serialVersionUID = 1L;

  private final Workload workload;
  private final Tactics tactics;
  private final Rounding rounding;
  private final Standing start;

  public GraphColony(Workload workload, Tactics tactics) {
    this.workload = workload;
    this.tactics = tactics;
    TaskGraph graph = new TaskGraph(workload);
    ListScheduler scheduler = new ListScheduler(graph);
    Trails trails = new Trails(graph);
    Plan first = Heft.plan(graph, scheduler);
    if (tactics.uses(Mechanism.SEEDING)) {
      Plan minMin = MinMin.plan(graph, scheduler);
      if (tactics.usesPheromone()) {
        trails.follow(List.of(first, minMin));
      }
      first = minMin.makespan < first.makespan ? minMin : first;
    }
    rounding = Rounding.of(graph, first.makespan);
    start =
        new Standing(
            first.timeline(),
            first.makespan,
            GraphBound.of(graph, first.makespan, rounding),
            trails.stored());
  }

  /**
   * A short search on one thread, without a bound, for a caller that plans again and again.
   *
   * @param sketch where to begin: only its machines and the order of its starts are used, and no
   *     task may start before a parent
   * @param steps for all ants together
   */
  public static Timeline shorten(Workload workload, Timeline sketch, long steps, long seed)
      throws InterruptedException {
    TaskGraph graph = new TaskGraph(workload);
    Plan given = Plan.of(graph, sketch);
    Plan first = new ListScheduler(graph).justify(graph, given.byStart(), given.machineOf);
    Trails trails = new Trails(graph);
    trails.follow(List.of(first));
    Bound none = new Bound(0, LowerBound.Source.CRITICAL_PATH);
    Island search =
        new Island(
            first,
            new Standing(sketch, first.makespan, none, trails.stored()),
            new Tactics(Tactics.ALL.mechanisms(), true, false, Device.CPU),
            new Rounding(0, false),
            new Round(seed, 0, 1, 0, (steps + 1) / 2, 2),
            0,
            System.nanoTime());
    search.seed();
    return search.run(1, 0).standing().best();
  }

  @Override
  public Standing start() {
    return start;
  }

  @Override
  public Findings improve(Standing from, Round round, int island, int cores, double goodEnough)
      throws InterruptedException {
    long began = System.nanoTime();
    Plan best = Plan.of(new TaskGraph(workload), from.best());
    Island search = new Island(best, from, tactics, rounding, round, island, began);
    if (tactics.uses(Mechanism.SEEDING) || from.value() < start.value()) {
      search.seed();
    }
    return search.run(cores, goodEnough);
  }

  @Override
  public long heapBytes() {
    long pairs = (long) workload.tasks() * workload.problem().types();
    return 1500L * workload.tasks()
        + 600L * workload.machines()
        + 80L * start.trails().length
        + 8 * Math.min(pairs, TaskGraph.MOST_TIMES);
  }
}
