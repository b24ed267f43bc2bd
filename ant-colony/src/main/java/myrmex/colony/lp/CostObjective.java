package myrmex.colony.lp;

import myrmex.colony.Problem;
import myrmex.colony.Schedule;

/**
 * The cost of a schedule that meets a deadline D. For list prices c and any prices q ≥ c, cost ≥ Σ
 * over tasks i of min over machines j of q[j] · time[i][j] − D · Σ (q[j] − c[j]).
 */
public record CostObjective(double deadline, double[] prices, double bound) implements Objective {
  public static CostObjective of(Problem problem, double given) {
    double deadline = problem.hasWholeTimes(given) ? Math.floor(given) : given;
    double[] list = problem.priceOfEachType();
    double[] prices = new DualSolver(problem.relax(deadline), list, deadline).solve();
    double markUp = 0;
    for (int type = 0; type < list.length; type++) {
      markUp += (prices[type] - list[type]) * problem.machinesOf(type).length * deadline;
    }
    double marked = leastCost(problem, prices, deadline);
    double rounding = MachinePrices.rounding(problem);
    double bound = marked - markUp - rounding * (marked + markUp);
    return new CostObjective(
        deadline, prices, Math.max(bound, leastCost(problem, list, deadline) * (1 - rounding)));
  }

  private static double leastCost(Problem problem, double[] prices, double deadline) {
    TaskCosts costs = new TaskCosts(problem, prices, deadline);
    double total = 0;
    for (int task = 0; task < problem.tasks(); task++) {
      costs.load(task);
      total += costs.leastCost();
    }
    return total;
  }

  @Override
  public double value(Schedule schedule) {
    return schedule.makespan() <= deadline ? schedule.cost() : Double.POSITIVE_INFINITY;
  }

  @Override
  public double cap(Schedule start) {
    return deadline;
  }

  @Override
  public double horizon() {
    return deadline;
  }
}
