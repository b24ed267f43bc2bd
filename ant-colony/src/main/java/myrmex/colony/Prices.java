package myrmex.colony;

/**
 * A price for each machine's time, and the bound that it proves. The prices sum to 1, so any
 * makespan is at least the priced sum of the loads, and that is at least what the tasks cost if
 * each takes its cheapest machine.
 */
public final class Prices {
  private final Problem problem;
  private final double[] ofType;
  private final double cap;
  private final TimeGrid grid;
  private final double relaxedBound;
  private final double workBound;
  private final double longestTime;
  private final int longestTask;

  private Prices(Problem problem, double[] ofType, double cap) {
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

    // A product too small for a normal double is off by an amount, not by a share.
    work = Math.max(0, work * (1 - rounding(problem)) - Double.MIN_VALUE * problem.tasks());

    this.cap = cap;
    this.grid = TimeGrid.of(problem, cap);
    this.relaxedBound = work;
    this.workBound = grid.roundUp(work);
    this.longestTime = longest;
    this.longestTask = longestOne;
  }

  /**
   * The prices that prove the most.
   *
   * @param known any schedule: no better one puts a task where it takes longer than this makespan
   */
  static Prices find(Problem problem, Schedule known) {
    double cap = known.makespan();
    return new Prices(problem, new ElasticMarket(problem.relax(cap)).settle(), cap);
  }

  /**
   * The share by which a sum may be off, here or in a schedule: a rounding for each of its terms.
   */
  static double rounding(Problem problem) {
    return Math.ulp(1.0) * (problem.tasks() + problem.machines() + 2);
  }

  /** Twice that for this problem: once in the bound, and once in the makespan. */
  double rounding() {
    return 2 * rounding(problem);
  }

  public double of(int machine) {
    return ofType[problem.typeOf(machine)];
  }

  int typeOf(int machine) {
    return problem.typeOf(machine);
  }

  double[] ofEachType() {
    return ofType.clone();
  }

  /** The grid of the times up to {@link #cap}. */
  TimeGrid grid() {
    return grid;
  }

  /** No task takes longer in a schedule as good as both the known one and {@code start}. */
  double cap(Schedule start) {
    return Math.min(cap, start.makespan());
  }

  /** The priced work, before it is rounded up. */
  double relaxedBound() {
    return relaxedBound;
  }

  /** No schedule has a smaller makespan. */
  public double lowerBound() {
    return Math.max(workBound, longestTime);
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
