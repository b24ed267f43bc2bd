package myrmex.colony.shared;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import myrmex.colony.Algorithm;
import myrmex.colony.Improvement;
import myrmex.colony.Mechanism;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.colony.graph.GraphColony;
import myrmex.colony.heuristic.ListScheduling;
import myrmex.colony.lp.TimeGrid;
import myrmex.colony.search.Round;
import myrmex.colony.timeline.Bound;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Standing;
import myrmex.colony.timeline.Tactics;
import myrmex.gpu.shared.ShareKernel;
import org.jspecify.annotations.Nullable;

/** The search for the shortest makespan of independent tasks that share VMs. */
public final class SharedColony implements Colony {
  private static final long serialVersionUID = 1L;

  /** A gap this small is only rounding. */
  private static final double ROUNDING = 1e-9;

  /** Up to so many tasks, a part of each round goes to the search that can be complete. */
  private static final int FEW_TASKS = 40;

  private static final int MANY_TASKS = 20_000;
  private static final int PARTS_OF_ROUND = 3;

  private final @Nullable GraphColony complete;
  private final TaskTable table;
  private final Tactics tactics;
  private final Standing start;
  private final double unit;

  /** The workload has no dependencies, and every task fits a VM that opens. */
  public SharedColony(Workload workload, Tactics tactics) {
    this.tactics = tactics;
    complete =
        tactics.exact() && workload.tasks() <= FEW_TASKS
            ? new GraphColony(workload, tactics)
            : null;
    boolean seeded = tactics.uses(Mechanism.SEEDING);
    Timeline first =
        (seeded ? Stream.of(Algorithm.MIN_MIN, Algorithm.LONGEST_FIRST) : Stream.of(Algorithm.MCT))
            .parallel()
            .map(rule -> ListScheduling.of(workload, rule))
            .min(Comparator.comparingDouble(timeline -> timeline.makespan(workload)))
            .orElseThrow();
    double makespan = first.makespan(workload);
    FillingProgramme prices = FillingProgramme.shortest(workload, makespan, true);
    TimeGrid grid = MakespanBound.gridOf(prices.programme.span);
    unit = grid.time(1);
    table = new TaskTable(prices.programme, prices.valuation, tactics.uses(Mechanism.PRICES));
    Trails trails = new Trails(table, tactics, new float[0]);
    if (seeded) {
      trails.update(new Orders(table, first), true, 0);
    }
    start = closed(new Standing(first, makespan, MakespanBound.of(prices, grid), trails.saved()));
  }

  /**
   * Whether one island's threads can work on different VMs of a batch that is too large to settle
   * soon. They then get further than as many islands, which each work on all VMs.
   */
  public static boolean dividesWork(Workload workload) {
    return workload.tasks() >= MANY_TASKS && workload.machines() >= 2 * SharedIsland.SMALLEST_CREW;
  }

  /** Raises a bound that only rounding keeps below the makespan. */
  private static Standing closed(Standing standing) {
    Bound bound = standing.bound();
    return standing.value() > bound.value() * (1 + ROUNDING)
        ? standing
        : new Standing(
            standing.best(),
            standing.value(),
            new Bound(standing.value(), bound.source()),
            standing.trails());
  }

  @Override
  public Standing start() {
    return start;
  }

  @Override
  public Findings improve(Standing from, Round round, int island, int cores, double goodEnough)
      throws InterruptedException {
    if (complete == null) {
      return runAnts(from, round, island, cores, goodEnough);
    }
    long began = System.nanoTime();
    Round first = round.shortened(round.nanos() / PARTS_OF_ROUND, round.steps() / PARTS_OF_ROUND);
    Findings early =
        complete.improve(from.with(complete.start().trails()), first, island, cores, goodEnough);
    long spent = System.nanoTime() - began;
    Round rest = round.shortened(round.nanos() - spent, round.steps() - first.steps());
    Findings late = runAnts(early.standing().with(from.trails()), rest, island, cores, goodEnough);
    return new Findings(
        late.standing(),
        early.steps() + late.steps(),
        Stream.concat(
                early.history().stream(),
                late.history().stream()
                    .map(find -> new Improvement(spent / 1e9 + find.seconds(), find.value())))
            .toList(),
        late.device());
  }

  private Findings runAnts(Standing from, Round round, int island, int cores, double goodEnough)
      throws InterruptedException {
    double enough = Math.max(goodEnough, from.bound().value() * (1 + ROUNDING));
    if (from.value() <= enough) {
      return new Findings(closed(from), 0, List.of(), "cpu");
    }
    SharedIsland ants = new SharedIsland(table, tactics, from, round, island, enough, unit);
    try (ShareKernel kernel = ShareKernel.open(tactics.device(), cores, island, round.ants())) {
      Findings found = ants.run(kernel);
      return new Findings(closed(found.standing()), found.steps(), found.history(), found.device());
    }
  }

  @Override
  public long heapBytes() {
    int types = Math.min(64, table.problem().types());
    return (300L + 8L * types) * table.tasks() + 1500L * table.workload.machines();
  }
}
