package myrmex.colony.lp;

import java.util.List;
import myrmex.colony.LowerBound;
import myrmex.colony.Problem;
import myrmex.colony.Relaxation;
import myrmex.colony.Schedule;

/**
 * The dual solution of the linear programme: a price p[j] for each machine, with Σ p[j] = 1. It
 * proves that makespan ≥ Σ over tasks i of min over machines j of p[j] · time[i][j].
 */
public final class MachinePrices {
  private final Problem problem;
  private final double[] ofType;
  private final double cap;
  private final TimeGrid grid;
  private final double relaxedBound;
  private final double workBound;
  private final double longestTime;
  private final int longestTask;

  private MachinePrices(Problem problem, double[] ofType, double cap) {
    this.problem = problem;
    this.ofType = ofType;
    double work = 0;
    double longest = 0;
    int longestOne = 0;

    for (int task = 0; task < problem.tasks(); task++) {
      double cheapest = Double.POSITIVE_INFINITY;
      double shortest = Double.POSITIVE_INFINITY;
      for (int type = 0; type < ofType.length; type++) {
        double time = problem.timeOnType(task, type);
        if (time <= cap) {
          cheapest = Math.min(cheapest, ofType[type] * time);
          shortest = Math.min(shortest, time);
        }
      }
      work += cheapest;
      longestOne = shortest > longest ? task : longestOne;
      longest = Math.max(longest, shortest);
    }

    // A subnormal product has an absolute error, which the relative allowance does not cover.
    work = Math.max(0, work * (1 - rounding(problem)) - Double.MIN_VALUE * problem.tasks());

    this.cap = cap;
    this.grid = TimeGrid.of(problem, cap);
    this.relaxedBound = work;
    this.workBound = grid.roundUp(work);
    this.longestTime = longest;
    this.longestTask = longestOne;
  }

  /**
   * The prices that give the highest bound.
   *
   * @param known any schedule: no better one puts a task where it takes longer than this makespan
   */
  public static MachinePrices find(Problem problem, Schedule known) {
    double cap = known.makespan();
    return new MachinePrices(problem, new DualSolver(problem.relax(cap)).solve(), cap);
  }

  /** For any work that may be split, the best price of one machine of each type. */
  public static double[] ofEachType(Relaxation work) {
    return new DualSolver(work).solve();
  }

  /** The relative rounding error of a sum over the tasks and machines: one ulp for each term. */
  static double rounding(Problem problem) {
    return Math.ulp(1.0) * (problem.tasks() + problem.machines() + 2);
  }

  /** The relative error between a bound and a makespan, which are one such sum each. */
  public double rounding() {
    return 2 * rounding(problem);
  }

  public double of(int machine) {
    return ofType[problem.typeOf(machine)];
  }

  public double[] ofEachType() {
    return ofType.clone();
  }

  /** The grid of the times up to {@link #cap}. */
  public TimeGrid grid() {
    return grid;
  }

  /** No task takes longer in a schedule as good as both the known one and {@code start}. */
  public double cap(Schedule start) {
    return Math.min(cap, start.makespan());
  }

  /** The priced work, before it is rounded up. */
  public double relaxedBound() {
    return relaxedBound;
  }

  /** No schedule has a smaller makespan. */
  public double lowerBound() {
    return Math.max(workBound, longestTime);
  }

  /** The bound, with what proves it. */
  public LowerBound proof() {
    LowerBound.Source source =
        boundIsOneTask() ? LowerBound.Source.LONGEST_TASK : LowerBound.Source.PRICES;
    return new LowerBound(lowerBound(), source, lowerBound(), List.of());
  }

  /** Whether the bound is one task's time on its fastest machine, not the priced work of all. */
  public boolean boundIsOneTask() {
    return longestTime > relaxedBound && longestTime >= workBound;
  }

  /** The task that takes longest on its fastest machine. */
  public int longestTask() {
    return longestTask;
  }
}
