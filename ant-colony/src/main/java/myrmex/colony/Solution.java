package myrmex.colony;

import java.util.List;
import myrmex.colony.lp.CostObjective;
import myrmex.colony.lp.MachinePrices;
import myrmex.colony.lp.Objective;
import myrmex.colony.makespan.Incumbent;
import myrmex.colony.search.Progress;

/** A schedule, the proof of how good it is, and what it took to find. */
public final class Solution {
  private final Incumbent best;
  private final Schedule minMin;
  private final Problem problem;
  private final MachinePrices prices;

  private final Objective objective;

  Solution(
      Problem problem, Incumbent best, Schedule minMin, MachinePrices prices, Objective objective) {
    this.problem = problem;
    this.best = best;
    this.minMin = minMin;
    this.prices = prices;
    this.objective = objective;
  }

  public Schedule schedule() {
    return best.schedule();
  }

  /** Min-min's schedule of the same problem, to compare with. */
  public Schedule minMin() {
    return minMin;
  }

  /** What proves {@link #lowerBound}. */
  public LowerBound proof() {
    double value = lowerBound();
    return new LowerBound(
        value,
        best.bound().source(),
        Math.min(value, best.bound().certified()),
        best.bound().taskPrices());
  }

  /** The machines' prices, and the bound that they prove. */
  public MachinePrices prices() {
    return prices;
  }

  public double makespan() {
    return schedule().makespan();
  }

  /** No schedule has a smaller makespan. */
  public double lowerBound() {
    // Times with fractions that sum to the bound may, as doubles, sum to a little less or more.
    boolean rounded =
        !prices.grid().isWhole()
            && Math.abs(makespan() - best.bound().value()) <= prices.rounding() * makespan();
    return rounded ? makespan() : best.bound().value();
  }

  /**
   * {@code makespan / lowerBound - 1}: the shortest schedule of all is at most this much shorter.
   */
  public double gap() {
    return gap(makespan(), lowerBound());
  }

  /** Whether the objective is the cost within a deadline, and not the makespan. */
  public boolean isForCost() {
    return objective instanceof CostObjective;
  }

  /** The lower bound on the objective: {@link #lowerBound}, or the bound on cost. */
  public double objectiveBound() {
    return isForCost() ? objective.bound() : lowerBound();
  }

  /** The objective over its bound, less 1. It is infinite for a cost above a bound of 0. */
  public double objectiveGap() {
    return gap(objective.value(schedule()), objectiveBound());
  }

  static double gap(double value, double bound) {
    return value <= bound ? 0 : value / bound - 1;
  }

  /** The machine's dual price in the linear programme of the objective, for one unit of time. */
  public double objectivePrice(int machine) {
    return isForCost() ? objective.prices()[problem.typeOf(machine)] : prices.of(machine);
  }

  Progress progress() {
    return best.progress();
  }

  /** How the objective fell over time. */
  public List<Improvement> history() {
    return best.progress().history();
  }

  /** What the ants ran on. It starts with {@code cpu} or {@code gpu}. */
  public String device() {
    return best.progress().device();
  }

  /** Wall time for the first schedule, the bound and all rounds, without the start-up of jobs. */
  public double searchSeconds() {
    return best.progress().seconds();
  }

  /** The steps of all ants in the rounds. */
  public long steps() {
    return best.progress().steps();
  }

  /** How many rounds have run for the objective. A search ends early once its gap is proven. */
  public int rounds() {
    return best.progress().rounds();
  }
}
