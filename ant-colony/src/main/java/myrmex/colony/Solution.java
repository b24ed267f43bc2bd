package myrmex.colony;

import java.util.List;

/** A schedule, the proof of how good it is, and what it took to find. */
public final class Solution {
  private final Schedule schedule;
  private final Schedule minMin;
  private final Prices prices;
  private final LowerBound bound;
  private final Goal goal;
  private final Effort effort;

  Solution(
      Schedule schedule,
      Schedule minMin,
      Prices prices,
      LowerBound bound,
      Goal goal,
      Effort effort) {
    this.bound = bound;
    this.schedule = schedule;
    this.minMin = minMin;
    this.prices = prices;
    this.goal = goal;
    this.effort = effort;
  }

  public Schedule schedule() {
    return schedule;
  }

  /** Min-min's schedule of the same problem, to compare with. */
  public Schedule minMin() {
    return minMin;
  }

  /** What proves {@link #lowerBound}. */
  public LowerBound proof() {
    double value = lowerBound();
    return new LowerBound(
        value, bound.source(), Math.min(value, bound.certified()), bound.taskPrices());
  }

  /** The machines' prices, and the bound that they prove. */
  public Prices prices() {
    return prices;
  }

  public double makespan() {
    return schedule.makespan();
  }

  /** No schedule has a smaller makespan. */
  public double lowerBound() {
    // Times with fractions that sum to the bound may, as doubles, sum to a little less or more.
    boolean rounded =
        !prices.grid().isWhole()
            && Math.abs(makespan() - bound.value()) <= prices.rounding() * makespan();
    return rounded ? makespan() : bound.value();
  }

  /**
   * {@code makespan / lowerBound - 1}: the shortest schedule of all is at most this much shorter.
   */
  public double gap() {
    return gap(makespan(), lowerBound());
  }

  /** Whether the objective is the cost within a deadline, and not the makespan. */
  public boolean isForCost() {
    return goal instanceof CostGoal;
  }

  /** The lower bound on the objective: {@link #lowerBound}, or the bound on cost. */
  public double objectiveBound() {
    return isForCost() ? goal.bound() : lowerBound();
  }

  /** The objective over its bound, less 1. It is infinite for a cost above a bound of 0. */
  public double objectiveGap() {
    return gap(goal.value(schedule), objectiveBound());
  }

  private static double gap(double value, double bound) {
    return value <= bound ? 0 : value / bound - 1;
  }

  /**
   * The price of a unit of the machine's time in {@link #prices}, or that proves the bound on cost.
   */
  public double objectivePrice(int machine) {
    return goal instanceof CostGoal cost
        ? cost.prices()[prices.typeOf(machine)]
        : prices.of(machine);
  }

  /** How the objective fell over time. */
  public List<Improvement> history() {
    return effort.history();
  }

  /** What the ants ran on. It starts with {@code cpu} or {@code gpu}. */
  public String device() {
    return effort.device();
  }

  /** Wall time for the seed, the bound and all rounds, without the start-up of jobs. */
  public double searchSeconds() {
    return effort.seconds();
  }

  /** The steps of all ants in the rounds. */
  public long steps() {
    return effort.steps();
  }

  /** How many rounds have run for the objective. A search ends early once its gap is proven. */
  public int rounds() {
    return effort.rounds();
  }
}
