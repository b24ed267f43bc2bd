package myrmex.colony.lp;

import myrmex.colony.Indices;
import myrmex.colony.Problem;

/**
 * What one task costs on each type at given prices, and where it costs least. {@link #load} selects
 * the task.
 */
public final class TaskCosts {
  /** A reduced cost below this share of the task's cost is a tie. */
  private static final double TIE = 1e-4;

  private final Problem problem;
  private final double[] prices;
  private final double cap;
  private final double[] time;
  private final double[] cost;
  private int cheapest;

  /** A type on which the task takes longer than {@code cap} costs infinitely much. */
  public TaskCosts(Problem problem, double[] prices, double cap) {
    this.problem = problem;
    this.prices = prices;
    this.cap = cap;
    this.time = new double[prices.length];
    this.cost = new double[prices.length];
  }

  public void load(int task) {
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
  public int[] costliestFirst() {
    return Indices.sortedBy(
        problem.tasks(),
        task -> {
          load(task);
          return -leastCost();
        });
  }

  /** Whether the type is as cheap as the cheapest, within the precision of prices. */
  public boolean isTied(int type) {
    return reducedCost(type) <= TIE * leastCost();
  }

  public int cheapestType() {
    return cheapest;
  }

  public double leastCost() {
    return cost[cheapest];
  }

  public double time(int type) {
    return time[type];
  }

  /** The cost on this type, less the cost on the cheapest. */
  public double reducedCost(int type) {
    return cost[type] - cost[cheapest];
  }
}
