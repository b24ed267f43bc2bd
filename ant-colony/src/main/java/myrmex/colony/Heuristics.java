package myrmex.colony;

import java.util.Locale;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;

/** Schedules that are built in one go, a task at a time. {@link MinMin} is one more. */
final class Heuristics {
  /** Max-min and Sufferage look at every open task at every step; this caps tasks² × types. */
  private static final double MOST_LOOKS = 2e10;

  private Heuristics() {}

  static Schedule roundRobin(Problem problem) {
    int[] machineOf = new int[problem.tasks()];
    int machine = -1;
    for (int task = 0; task < machineOf.length; task++) {
      do {
        machine = (machine + 1) % problem.machines();
      } while (Double.isInfinite(problem.time(task, machine)));
      machineOf[task] = machine;
    }
    return Schedule.evaluate(problem, machineOf);
  }

  static Schedule eachOnItsFastest(Problem problem) {
    Loads loads = new Loads(problem);
    for (int task = 0; task < problem.tasks(); task++) {
      loads.place(task, problem.fastestType(task));
    }
    return loads.schedule();
  }

  static Schedule minimumCompletionTime(Problem problem) {
    return soonestInOrder(problem, IntStream.range(0, problem.tasks()).toArray());
  }

  static Schedule longestFirst(Problem problem) {
    return soonestInOrder(
        problem,
        Order.rising(
            problem.tasks(), task -> -problem.timeOnType(task, problem.fastestType(task))));
  }

  private static Schedule soonestInOrder(Problem problem, int[] order) {
    Loads loads = new Loads(problem);
    for (int task : order) {
      loads.place(task, loads.soonestType(task));
    }
    return loads.schedule();
  }

  /**
   * The dearest task first, each on its cheapest type that can still finish it by {@code limit}.
   * Among types that tie, and if none can, it goes where it finishes soonest.
   */
  static Schedule byPrice(Problem problem, double[] prices, double cap, double limit) {
    PricedTask priced = new PricedTask(problem, prices, cap);
    Loads loads = new Loads(problem);
    for (int task : priced.dearestFirst()) {
      priced.load(task);
      int best = -1;
      double lowest = Double.POSITIVE_INFINITY;
      for (int type = 0; type < prices.length; type++) {
        double cost = priced.isTied(type) ? 0 : priced.reducedCost(type);
        double completion = loads.completion(task, type);
        if (completion <= limit
            && (cost < lowest
                || (best >= 0 && cost == lowest && completion < loads.completion(task, best)))) {
          best = type;
          lowest = cost;
        }
      }
      loads.place(task, best >= 0 ? best : loads.soonestType(task));
    }
    return loads.schedule();
  }

  static Schedule maxMin(Problem problem) {
    return mostUrgentFirst(
        problem, Algorithm.MAX_MIN, (loads, task, type) -> loads.completion(task, type));
  }

  static Schedule sufferage(Problem problem) {
    return mostUrgentFirst(
        problem,
        Algorithm.SUFFERAGE,
        (loads, task, type) -> loads.secondCompletion(task, type) - loads.completion(task, type));
  }

  @FunctionalInterface
  private interface Urgency {
    double of(Loads loads, int task, int soonestType);
  }

  private static Schedule mostUrgentFirst(Problem problem, Algorithm name, Urgency urgency) {
    long mostTasks = (long) Math.sqrt(MOST_LOOKS / problem.types());
    if (problem.tasks() > mostTasks) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "%s takes quadratic time, and its limit on these machines is %,d tasks, not %,d. Use longest-first or colony.",
              name,
              mostTasks,
              problem.tasks()));
    }
    Loads loads = new Loads(problem);
    for (int placed = 0; placed < problem.tasks(); placed++) {
      int next = -1;
      double highest = -1;
      for (int task = 0; task < problem.tasks(); task++) {
        double value = loads.isPlaced(task) ? -1 : urgency.of(loads, task, loads.soonestType(task));
        if (value > highest) {
          highest = value;
          next = task;
        }
      }
      loads.place(next, loads.soonestType(next));
    }
    return loads.schedule();
  }
}
