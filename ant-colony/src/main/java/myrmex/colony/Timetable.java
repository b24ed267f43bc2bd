package myrmex.colony;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import myrmex.colony.deadline.Deadlines;
import myrmex.colony.deadline.Sequence;

/**
 * A schedule with times and money. Each machine runs its tasks without a break from time 0, in the
 * order that makes the fewest of them miss their deadlines.
 */
public final class Timetable {
  private final Problem problem;
  private final Schedule schedule;
  private final IntToDoubleFunction price;
  private final double[] start;
  private final double[] time;
  private final DoubleSummaryStatistics allCosts = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics onTimeCosts = new DoubleSummaryStatistics();

  Timetable(Problem problem, Schedule schedule, IntToDoubleFunction price) {
    this.problem = problem;
    this.schedule = schedule;
    this.price = price;
    this.start = new double[problem.tasks()];
    this.time = new double[problem.tasks()];
    int[][] tasksOf = Indices.members(schedule.assignment(), problem.machines());
    for (int machine = 0; machine < tasksOf.length; machine++) {
      Sequence sequence = Sequence.of(problem, machine, tasksOf[machine]);
      double clock = 0;
      for (int[] part : List.of(sequence.onTime(), sequence.late(), sequence.noDeadline())) {
        for (int task : part) {
          start[task] = clock;
          time[task] = problem.time(task, machine);
          clock += time[task];
        }
      }
    }
    for (int task = 0; task < start.length; task++) {
      double cost = cost(task);
      allCosts.accept(cost);
      if (lateness(task) == 0) {
        onTimeCosts.accept(cost);
      }
    }
  }

  /** The timetable of a schedule, at the machines' own prices. */
  public static Timetable of(Problem problem, Schedule schedule) {
    return new Timetable(problem, schedule, problem::price);
  }

  public Schedule schedule() {
    return schedule;
  }

  /** What a unit of the machine's time is billed at. */
  public double price(int machine) {
    return price.applyAsDouble(machine);
  }

  public double start(int task) {
    return start[task];
  }

  public double end(int task) {
    return start[task] + time[task];
  }

  public double cost(int task) {
    return time[task] * price(schedule.machineOf(task));
  }

  /** How long after its deadline the task ends; 0 if it is on time or has none. */
  public double lateness(int task) {
    return Deadlines.isLate(end(task), problem.deadline(task))
        ? end(task) - problem.deadline(task)
        : 0;
  }

  /** How many tasks end after their deadlines. */
  public int violations() {
    return (int) (allCosts.getCount() - onTimeCosts.getCount());
  }

  /** What users are billed for all tasks. */
  public double usersCost() {
    return allCosts.getSum();
  }

  /** What the provider keeps, having refunded every task that was late. */
  public double providerRevenue() {
    return onTimeCosts.getSum();
  }
}
