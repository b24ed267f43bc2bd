package myrmex.colony;

/**
 * The cheapest schedule that meets a deadline. For any prices at or above the list prices, it costs
 * at least what the tasks cost on their cheapest machines at those prices, less the mark-up on all
 * the machines' time until the deadline.
 */
record CostGoal(double deadline, double[] prices, double bound) implements Goal {
  static CostGoal of(Problem problem, double given) {
    double deadline = problem.hasWholeTimes(given) ? Math.floor(given) : given;
    double[] list = problem.priceOfEachType();
    double[] prices = new ElasticMarket(problem.relax(deadline), list, deadline).settle();
    double markUp = 0;
    for (int type = 0; type < list.length; type++) {
      markUp += (prices[type] - list[type]) * problem.machinesOf(type).length * deadline;
    }
    double marked = leastCost(problem, prices, deadline);
    double rounding = Prices.rounding(problem);
    double bound = marked - markUp - rounding * (marked + markUp);
    return new CostGoal(
        deadline, prices, Math.max(bound, leastCost(problem, list, deadline) * (1 - rounding)));
  }

  private static double leastCost(Problem problem, double[] prices, double deadline) {
    PricedTask priced = new PricedTask(problem, prices, deadline);
    double total = 0;
    for (int task = 0; task < problem.tasks(); task++) {
      priced.load(task);
      total += priced.leastCost();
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
