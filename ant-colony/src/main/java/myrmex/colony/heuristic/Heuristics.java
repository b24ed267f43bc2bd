package myrmex.colony.heuristic;

import java.util.Locale;
import java.util.stream.IntStream;
import myrmex.colony.Algorithm;
import myrmex.colony.Indices;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;
import myrmex.colony.lp.TaskCosts;
import myrmex.core.BadInputException;

/** List heuristics, which place one task at a time and never move it. See also {@link MinMin}. */
public final class Heuristics {
  /** Max-min and Sufferage look at every open task at every step; this caps tasks² × types. */
  private static final double MOST_LOOKS = 2e10;

  private Heuristics() {}

  public static Schedule roundRobin(Problem problem) {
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

  public static Schedule eachOnItsFastest(Problem problem) {
    PartialSchedule partial = new PartialSchedule(problem);
    for (int task = 0; task < problem.tasks(); task++) {
      partial.place(task, problem.fastestType(task));
    }
    return partial.schedule();
  }

  public static Schedule minimumCompletionTime(Problem problem) {
    return soonestInOrder(problem, IntStream.range(0, problem.tasks()).toArray());
  }

  public static Schedule longestFirst(Problem problem) {
    return soonestInOrder(
        problem,
        Indices.sortedBy(
            problem.tasks(), task -> -problem.timeOnType(task, problem.fastestType(task))));
  }

  private static Schedule soonestInOrder(Problem problem, int[] order) {
    PartialSchedule partial = new PartialSchedule(problem);
    for (int task : order) {
      partial.place(task, partial.soonestType(task));
    }
    return partial.schedule();
  }

  /**
   * The costliest task first, each on its cheapest type that can still finish it by {@code limit}.
   * Among types that tie, and if none can, it goes where it finishes soonest.
   */
  public static Schedule byPrice(Problem problem, double[] prices, double cap, double limit) {
    TaskCosts costs = new TaskCosts(problem, prices, cap);
    PartialSchedule partial = new PartialSchedule(problem);
    for (int task : costs.costliestFirst()) {
      costs.load(task);
      int best = -1;
      double lowest = Double.POSITIVE_INFINITY;
      for (int type = 0; type < prices.length; type++) {
        double cost = costs.isTied(type) ? 0 : costs.reducedCost(type);
        double completion = partial.completion(task, type);
        if (completion <= limit
            && (cost < lowest
                || (best >= 0 && cost == lowest && completion < partial.completion(task, best)))) {
          best = type;
          lowest = cost;
        }
      }
      partial.place(task, best >= 0 ? best : partial.soonestType(task));
    }
    return partial.schedule();
  }

  public static Schedule maxMin(Problem problem) {
    return mostUrgentFirst(
        problem, Algorithm.MAX_MIN, (partial, task, type) -> partial.completion(task, type));
  }

  public static Schedule sufferage(Problem problem) {
    return mostUrgentFirst(
        problem,
        Algorithm.SUFFERAGE,
        (partial, task, type) ->
            partial.secondCompletion(task, type) - partial.completion(task, type));
  }

  @FunctionalInterface
  private interface Urgency {
    double of(PartialSchedule partial, int task, int soonestType);
  }

  static BadInputException tooMany(Algorithm name, long mostTasks, int tasks) {
    return new BadInputException(
        String.format(
            Locale.ROOT,
            "%s takes quadratic time, and its limit on these machines is %,d tasks, not %,d. Use longest-first or colony.",
            name,
            mostTasks,
            tasks));
  }

  private static Schedule mostUrgentFirst(Problem problem, Algorithm name, Urgency urgency) {
    long mostTasks = (long) Math.sqrt(MOST_LOOKS / problem.types());
    if (problem.tasks() > mostTasks) {
      throw tooMany(name, mostTasks, problem.tasks());
    }
    PartialSchedule partial = new PartialSchedule(problem);
    for (int placed = 0; placed < problem.tasks(); placed++) {
      int next = -1;
      double highest = -1;
      for (int task = 0; task < problem.tasks(); task++) {
        double value =
            partial.isPlaced(task) ? -1 : urgency.of(partial, task, partial.soonestType(task));
        if (value > highest) {
          highest = value;
          next = task;
        }
      }
      partial.place(next, partial.soonestType(next));
    }
    return partial.schedule();
  }
}
