package myrmex.colony.arrival;

import static myrmex.colony.arrival.Holdings.MEASURES;

import java.util.Arrays;
import java.util.SplittableRandom;
import myrmex.colony.Indices;
import myrmex.colony.Problem;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;

/**
 * The Lagrangian relaxation of the machines' room. Each task alone takes the type and start with
 * the least wait plus rent. No timeline holds more than all the room, so at any prices the sum of
 * those least costs, less the rent of all the room, is a lower bound on the total wait.
 *
 * <p>Prices follow the excess demand of samples of the tasks, which is stochastic subgradient
 * ascent on their logarithms. Only the last pass, which proves the bound, asks every task.
 */
final class Market {
  private static final int MOST_PERIODS = 256;
  private static final int MOST_UPDATES = 1000;
  private static final int SAMPLE = 200;

  /** Cap tasks × types × periods in the last pass, and the work of all passes before it. */
  private static final double LAST_PASS = 6e8;

  private static final double LEARNING = 1e8;

  private static final double FIRST_STEP = 0.1;
  private static final double LAST_STEP = 0.002;
  private static final double STEEPEST_RISE = 0.3;
  private static final double MOMENTUM = 0.8;

  /** The share of a period's excess demand that reaches the next period, in both directions. */
  private static final double SPREAD = 0.8;

  /** The prices of this last share of the updates are averaged. */
  private static final double AVERAGED = 0.2;

  private final Workload workload;
  private final Problem problem;
  private final Holdings holdings;
  private final double[] ready;
  private final double[] edges;
  private final int periods;
  private final double[][] price;
  private final Tariff tariff;

  /** By type and period: the machines' open time. */
  private final double[][] supply;

  private final double[] opens;
  private final double[] shares = new double[MEASURES];
  private final double[] costOn;
  private int chosenType;
  private double chosenStart;

  private Market(Workload workload, double[] ready, Timeline first) {
    this.workload = workload;
    holdings = new Holdings(workload);
    this.ready = ready;
    problem = workload.problem();
    Periods queue = new Periods(workload, first);
    double affordable = LAST_PASS / problem.types() / Math.max(problem.tasks(), 100 * SAMPLE);
    edges =
        queue.edges(
            (int)
                Math.max(
                    2, Math.min(MOST_PERIODS, Math.min(affordable, 16 + problem.tasks() / 2))));
    periods = edges.length - 1;
    supply = new double[problem.types()][periods];
    opens = openings(workload);
    costOn = new double[problem.types()];
    for (int machine = 0; machine < problem.machines(); machine++) {
      int type = problem.typeOf(machine);
      for (int period = 0; period < periods; period++) {
        double from = Math.max(edges[period], workload.opens(machine));
        supply[type][period] += Math.max(0, edges[period + 1] - from);
      }
    }
    price = firstPrices(queue, first);
    tariff = new Tariff(edges, price);
  }

  /**
   * Finds the prices and the bound.
   *
   * @param ready for each task, a time before which it cannot start
   * @param first a timeline in which some task waits
   */
  static Plan clear(Workload workload, double[] ready, Timeline first) {
    Market market = new Market(workload, ready, first);
    market.learn();
    return market.plan(first.meanWait(workload));
  }

  /** When each type's first machine opens. */
  static double[] openings(Workload workload) {
    double[] opens = new double[workload.problem().types()];
    Arrays.setAll(
        opens,
        type ->
            Arrays.stream(workload.problem().machinesOf(type))
                .mapToDouble(workload::opens)
                .min()
                .orElseThrow());
    return opens;
  }

  /** Taking a type's room delays the queue by that type's share of the tasks. */
  private double[][] firstPrices(Periods queue, Timeline first) {
    int[] taken = new int[problem.types()];
    for (int task = 0; task < problem.tasks(); task++) {
      taken[problem.typeOf(first.machineOf(task))]++;
    }
    double[][] prices = new double[problem.types()][(periods + 1) * MEASURES];
    for (int type = 0; type < prices.length; type++) {
      double share = (taken[type] + 1.0) / problem.tasks() / problem.machinesOf(type).length;
      for (int period = 0; period < periods; period++) {
        int waiting = queue.waiting((edges[period] + edges[period + 1]) / 2);
        double each = (waiting + 1) * share / MEASURES;
        Arrays.fill(prices[type], period * MEASURES, (period + 1) * MEASURES, each);
      }
    }
    return prices;
  }

  /**
   * The task's least wait plus rent, and the choice that gives it. Costs up to {@code margin} times
   * that are exact.
   */
  private double choose(int task, double margin) {
    Arrays.fill(costOn, Double.POSITIVE_INFINITY);
    double least = Double.POSITIVE_INFINITY;
    for (int type = 0; type < price.length; type++) {
      double time = problem.timeOnType(task, type);
      double from = Math.max(ready[task], opens[type]);
      if (Double.isFinite(from + time)) {
        holdings.load(task, type, shares);
        double waited = from - workload.release(task);
        double cost = waited + tariff.quote(type, shares, from, time, least * margin - waited);
        costOn[type] = cost;
        if (cost < least) {
          least = cost;
          chosenType = type;
          chosenStart = tariff.quotedStart();
        }
      }
    }
    return least;
  }

  private void learn() {
    int[] byRelease = Indices.sortedBy(problem.tasks(), task -> ready[task]);
    double[] chance = chances(byRelease);
    SplittableRandom random = new SplittableRandom(0);
    double[][] demand = new double[price.length][price[0].length];
    double[][] excess = new double[price.length][price[0].length];
    double[][] mean = new double[price.length][price[0].length];
    int averaged = 0;
    double progress = 0;
    for (int update = 1; progress < 1; update++) {
      if (byRelease.length <= SAMPLE) {
        Arrays.stream(byRelease).forEach(task -> addDemand(task, 1, demand));
      } else {
        for (int drawn = 0; drawn < SAMPLE; drawn++) {
          double point = (drawn + random.nextDouble()) / SAMPLE * chance[byRelease.length];
          int found = Arrays.binarySearch(chance, 0, byRelease.length, point);
          int place = found >= 0 ? found : -found - 2;
          double weight = chance[byRelease.length] / SAMPLE / (chance[place + 1] - chance[place]);
          addDemand(byRelease[place], weight, demand);
        }
      }
      double step = FIRST_STEP * StrictMath.pow(LAST_STEP / FIRST_STEP, progress);
      for (int type = 0; type < price.length; type++) {
        adjust(type, demand[type], excess[type], step);
      }
      tariff.sumUp();
      double work = tariff.looks() + (double) update * price.length * price[0].length;
      progress = Math.max((double) update / MOST_UPDATES, work / LEARNING);
      if (progress > 1 - AVERAGED) {
        averaged++;
        for (int type = 0; type < price.length; type++) {
          for (int cell = 0; cell < price[type].length; cell++) {
            mean[type][cell] += (price[type][cell] - mean[type][cell]) / averaged;
          }
        }
      }
    }
    System.arraycopy(mean, 0, price, 0, price.length);
    tariff.sumUp();
  }

  /** Summed up along the order. A task's chance goes with the root of its area, and is not tiny. */
  private double[] chances(int[] order) {
    double[] root = new double[order.length];
    for (int place = 0; place < order.length; place++) {
      int type = problem.fastestType(order[place]);
      double time = problem.timeOnType(order[place], type);
      root[place] = Math.sqrt(time * workload.requests().share(order[place], type));
    }
    double floor = Math.max(Double.MIN_NORMAL, Arrays.stream(root).sum() / order.length / 10);
    double[] sums = new double[order.length + 1];
    for (int place = 0; place < order.length; place++) {
      sums[place + 1] = sums[place] + root[place] + floor;
    }
    return sums;
  }

  private void addDemand(int task, double weight, double[][] demand) {
    choose(task, 1);
    holdings.load(task, chosenType, shares);
    double end = chosenStart + problem.timeOnType(task, chosenType);
    for (int period = tariff.periodOf(chosenStart);
        period < periods && edges[period] < end;
        period++) {
      double held = Math.min(end, edges[period + 1]) - Math.max(chosenStart, edges[period]);
      for (int measure = 0; measure < MEASURES; measure++) {
        demand[chosenType][period * MEASURES + measure] += weight * held * shares[measure];
      }
    }
  }

  /** Δp/p = step × (excess demand / supply, and twice its mean over the periods nearby). */
  private void adjust(int type, double[] demand, double[] excess, double step) {
    int cells = periods * MEASURES;
    for (int cell = 0; cell < cells; cell++) {
      double open = supply[type][cell / MEASURES];
      double now = open > 0 ? demand[cell] / open - 1 : 0;
      excess[cell] = MOMENTUM * excess[cell] + (1 - MOMENTUM) * now;
    }
    double[] nearby = excess.clone();
    for (int cell = MEASURES; cell < cells; cell++) {
      nearby[cell] += SPREAD * (nearby[cell - MEASURES] - nearby[cell]);
    }
    for (int cell = cells - 1; cell >= 0; cell--) {
      nearby[cell] += SPREAD * (nearby[cell + MEASURES] - nearby[cell]);
      price[type][cell] *= 1 + Math.min(STEEPEST_RISE, step * (excess[cell] + 2 * nearby[cell]));
    }
    Arrays.fill(demand, 0);
  }

  private Plan plan(double firstWait) {
    double[] planned = new double[problem.tasks()];
    double costs = 0;
    byte[] regret = new byte[planned.length * price.length];
    // Costs that are small beside this are as good as equal.
    double slight = Math.max(Double.MIN_NORMAL, firstWait / 1000);
    for (int task = 0; task < planned.length; task++) {
      double least = choose(task, 1 + Plan.MOST_REGRET / 100.0);
      costs += least;
      for (int type = 0; type < price.length; type++) {
        double rise = 100 * (costOn[type] - least) / (least + slight);
        regret[task * price.length + type] = (byte) Math.min(Plan.MOST_REGRET, Math.ceil(rise));
      }
      planned[task] = chosenStart;
    }
    double rent = 0;
    double highest = 0;
    for (int type = 0; type < price.length; type++) {
      for (int cell = 0; cell < periods * MEASURES; cell++) {
        rent += price[type][cell] * supply[type][cell / MEASURES];
        highest = Math.max(highest, price[type][cell]);
      }
    }
    // The first term covers the two sums. The second covers each quote's few roundings in a period.
    double rounding =
        1e-9 * (costs + rent) / planned.length
            + 16 * (periods + 1) * (1 + MEASURES * highest) * Math.ulp(edges[periods]);
    return new Plan((costs - rent) / planned.length - rounding, planned, regret);
  }
}
