package myrmex.colony.rental;

import java.util.Arrays;
import myrmex.colony.Workload;

/**
 * What a workflow's tasks are charged at least, given that none of its paths may pass the deadline.
 * Send any flow along the paths, and let f[i] of it pass through task i. Then
 *
 * <pre>Σ charges ≥ Σ over tasks i of min over types of (charge + f[i] × time) − flow × deadline
 * </pre>
 *
 * The flow grows on the paths that are too long under those choices, and shrinks on the others.
 */
final class PathPrices {
  private static final int MOST_STEPS = 300;
  private static final long MOST_WORK = 6_000_000;

  private final Terms terms;
  private final Workload workload;
  private final AreaPrices prices;
  private final int[] order;

  /** For each task, the flow that ends there, and the weight of each parent in what comes in. */
  private final double[] leaving;

  private final double[][] weight;
  private final double[] end;

  private PathPrices(Terms terms, AreaPrices prices, double charges) {
    this.terms = terms;
    this.prices = prices;
    workload = terms.workload();
    order = workload.order();
    end = new double[order.length];
    leaving = new double[order.length];
    weight = new double[order.length][];
    long last = Arrays.stream(order).filter(task -> workload.children(task).length == 0).count();
    for (int task : order) {
      leaving[task] =
          workload.children(task).length == 0 ? charges / terms.deadline() / last / 2 : 0;
      weight[task] = new double[workload.parents(task).length];
      Arrays.fill(weight[task], 1.0 / weight[task].length);
    }
  }

  /** At least {@code charges}, which is what they pay if paths may be of any length. */
  static double leastCharges(Terms terms, AreaPrices prices, double charges) {
    if (!terms.workload().hasDependencies() || !(charges > 0 && terms.deadline() > 0)) {
      return charges;
    }
    PathPrices flow = new PathPrices(terms, prices, charges);
    long edges = Arrays.stream(flow.weight).mapToLong(own -> own.length).sum();
    long steps = Math.min(MOST_STEPS, MOST_WORK / (edges + (long) terms.tasks() * terms.types()));
    double best = charges;
    for (int step = 0; step < steps; step++) {
      double bound = flow.bound();
      best = bound > best ? bound : best;
      flow.shift(1.5 / Math.sqrt(step + 2));
    }
    return best;
  }

  private double bound() {
    double[] through = leaving.clone();
    double[] time = new double[order.length];
    double charges = 0;
    double credit = 0;
    for (int i = order.length - 1; i >= 0; i--) {
      int task = order[i];
      double least = Double.POSITIVE_INFINITY;
      for (int type = 0; type < terms.types(); type++) {
        double own = terms.problem().timeOnType(task, type);
        double charge =
            terms.allows(task, type)
                ? prices.charge(terms, task, type) + through[task] * own
                : Double.POSITIVE_INFINITY;
        if (charge < least) {
          least = charge;
          time[task] = own;
        }
      }
      int[] parents = workload.parents(task);
      for (int place = 0; place < parents.length; place++) {
        through[parents[place]] += through[task] * weight[task][place];
      }
      charges += least + (parents.length == 0 ? through[task] * workload.release(task) : 0);
      credit += leaving[task] * terms.deadline();
    }
    for (int task : order) {
      double start = workload.parents(task).length == 0 ? workload.release(task) : 0;
      int[] parents = workload.parents(task);
      for (int place = 0; place < parents.length; place++) {
        start += weight[task][place] * end[parents[place]];
      }
      end[task] = start + time[task];
    }
    return charges - credit * (1 + Terms.ROUNDING);
  }

  /** An end is the mean over the paths that lead to the task, by their flow. */
  private void shift(double pace) {
    for (int task : order) {
      leaving[task] *= factor(end[task] / terms.deadline() - 1, pace);
      int[] parents = workload.parents(task);
      double mean = 0;
      for (int place = 0; place < parents.length; place++) {
        mean += weight[task][place] * end[parents[place]];
      }
      double sum = 0;
      for (int place = 0; place < parents.length; place++) {
        weight[task][place] =
            1e-12
                + weight[task][place]
                    * factor((end[parents[place]] - mean) / terms.deadline(), pace);
        sum += weight[task][place];
      }
      for (int place = 0; place < parents.length; place++) {
        weight[task][place] /= sum;
      }
    }
  }

  private static double factor(double excess, double pace) {
    double step = pace * Math.min(1, 3 * Math.abs(excess));
    return excess > 0 ? 1 + step : 1 / (1 + step);
  }
}
