package myrmex.colony;

/**
 * One task at a time, seen through prices: what it costs on each type, and where it costs least.
 */
final class PricedTask {
  /** A reduced cost below this share of the task's cost is a tie. */
  private static final double TIE = 1e-4;

  private final Problem problem;
  private final double[] prices;
  private final double cap;
  private final double[] time;
  private final double[] cost;
  private int cheapest;

  /** A type on which the task takes longer than {@code cap} costs infinitely much. */
  PricedTask(Problem problem, double[] prices, double cap) {
    this.problem = problem;
    this.prices = prices;
    this.cap = cap;
    this.time = new double[prices.length];
    this.cost = new double[prices.length];
  }

  void load(int task) {
    cheapest = 0;
    for (int type = 0; type < cost.length; type++) {
      time[type] = problem.timeOnType(task, type);
      cost[type] = time[type] <= cap ? prices[type] * time[type] : Double.POSITIVE_INFINITY;
      if (cost[type] < cost[cheapest]) {
        cheapest = type;
      }
    }
  }

  /** The tasks by falling least cost. */
  int[] dearestFirst() {
    return Order.rising(
        problem.tasks(),
        task -> {
          load(task);
          return -leastCost();
        });
  }

  /** Whether the type is as cheap as the cheapest, within the precision of prices. */
  boolean isTied(int type) {
    return reducedCost(type) <= TIE * leastCost();
  }

  int cheapestType() {
    return cheapest;
  }

  double leastCost() {
    return cost[cheapest];
  }

  double time(int type) {
    return time[type];
  }

  /** How much dearer the type is than the cheapest one. */
  double reducedCost(int type) {
    return cost[type] - cost[cheapest];
  }
}
