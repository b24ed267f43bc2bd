package myrmex.colony.shared;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import myrmex.colony.Algorithm;
import myrmex.colony.Mechanism;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.colony.heuristic.ListScheduling;
import myrmex.colony.lp.TimeGrid;
import myrmex.colony.search.Round;
import myrmex.colony.timeline.Bound;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Standing;
import myrmex.colony.timeline.Tactics;
import myrmex.gpu.shared.ShareKernel;

/** The search for the shortest makespan of independent tasks that share VMs. */
public final class SharedColony implements Colony {
  private static final long serialVersionUID = 1L;

  /** A gap this small is only rounding. */
  private static final double ROUNDING = 1e-9;

  private final TaskTable table;
  private final Tactics tactics;
  private final Standing start;
  private final double unit;

  /** The workload has no dependencies, and every task fits a VM that opens. */
  public SharedColony(Workload workload, Tactics tactics) {
    this.tactics = tactics;
    boolean seeded = tactics.uses(Mechanism.SEEDING);
    Timeline first =
        (seeded ? Stream.of(Algorithm.MIN_MIN, Algorithm.LONGEST_FIRST) : Stream.of(Algorithm.MCT))
            .map(rule -> ListScheduling.of(workload, rule))
            .min(Comparator.comparingDouble(timeline -> timeline.makespan(workload)))
            .orElseThrow();
    double makespan = first.makespan(workload);
    FillingProgramme programme = FillingProgramme.shortest(workload, makespan);
    TimeGrid grid = MakespanBound.gridOf(programme.span);
    unit = grid.time(1);
    table = new TaskTable(programme, tactics.uses(Mechanism.PRICES));
    Trails trails = new Trails(table, tactics, new float[0]);
    if (seeded) {
      trails.update(new Orders(table, first), true, 0);
    }
    start =
        closed(new Standing(first, makespan, MakespanBound.of(programme, grid), trails.saved()));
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
    double enough = Math.max(goodEnough, from.bound().value() * (1 + ROUNDING));
    if (from.value() <= enough) {
      return new Findings(from, 0, List.of(), "cpu");
    }
    SharedIsland ants = new SharedIsland(table, tactics, from, round, island, unit);
    try (ShareKernel kernel = ShareKernel.open(tactics.device(), cores, island, round.ants())) {
      Findings found = ants.run(kernel, enough);
      return new Findings(closed(found.standing()), found.steps(), found.history(), found.device());
    }
  }

  @Override
  public long heapBytes() {
    int types = Math.min(64, table.problem().types());
    return (300L + 8L * types) * table.tasks() + 1500L * table.workload.machines();
  }
}
