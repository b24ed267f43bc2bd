package myrmex.colony;

import myrmex.colony.deadline.Deadlines;
import myrmex.colony.heuristic.PartialSchedule;
import myrmex.core.BadInputException;

/**
 * What elastic prices would do to users who each take the cheapest machine. Tasks arrive in order.
 * A type's price is its list price times {@code exp((its mean load / the mean load of all − 1) /
 * elasticity)}, which is {@code Δp/p = (excess demand / supply) / elasticity} summed up. All work
 * is billed at the closing prices.
 */
public final class PriceSimulation {
  /** Prices stay between a tenth of the list price and ten times it. */
  private static final double WIDEST_SWING = StrictMath.log(10);

  private final Problem problem;
  private final double elasticity;
  private final double[] work;
  private double allWork;

  private PriceSimulation(Problem problem, double elasticity) {
    this.problem = problem;
    this.elasticity = elasticity;
    this.work = new double[problem.types()];
  }

  /**
   * Lets the users choose.
   *
   * @param elasticity above 0: the smaller, the more prices move. Infinite for fixed prices.
   * @param deadline users avoid a machine that would finish their task after this, or after the
   *     task's own deadline; infinite for none
   */
  public static Timetable run(Problem problem, double elasticity, double deadline) {
    if (!(elasticity > 0)) {
      throw new BadInputException(
          "elasticity is " + elasticity + "; it must be above 0, such as 1.");
    }
    PriceSimulation market = new PriceSimulation(problem, elasticity);
    PartialSchedule partial = new PartialSchedule(problem);
    for (int task = 0; task < problem.tasks(); task++) {
      int type = market.choose(task, partial, Math.min(deadline, problem.deadline(task)));
      partial.place(task, type);
      market.work[type] += problem.timeOnType(task, type);
      market.allWork += problem.timeOnType(task, type);
    }
    return new Timetable(
        problem, partial.schedule(), machine -> market.price(problem.typeOf(machine)));
  }

  /** The cheapest type that is in time, the sooner of two that tie; or else the soonest of all. */
  private int choose(int task, PartialSchedule partial, double deadline) {
    int best = partial.soonestType(task);
    double lowest = price(best) * problem.timeOnType(task, best);
    for (int type = 0; type < work.length; type++) {
      double end = partial.completion(task, type);
      if (Double.isFinite(end) && !Deadlines.isLate(end, deadline)) {
        double cost = price(type) * problem.timeOnType(task, type);
        if (cost < lowest || (cost == lowest && end < partial.completion(task, best))) {
          best = type;
          lowest = cost;
        }
      }
    }
    return best;
  }

  private double price(int type) {
    double meanLoad = work[type] / problem.machinesOf(type).length;
    double excess = allWork == 0 ? 0 : meanLoad / (allWork / problem.machines()) - 1;
    return problem.priceOfType(type)
        * StrictMath.exp(Math.max(-WIDEST_SWING, Math.min(WIDEST_SWING, excess / elasticity)));
  }
}
