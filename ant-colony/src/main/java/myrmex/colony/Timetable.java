package myrmex.colony;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import myrmex.colony.deadline.Deadlines;
import myrmex.colony.deadline.Sequence;
import org.jspecify.annotations.Nullable;

/** A schedule with times and money. */
public final class Timetable {
  private final Problem problem;
  private final Schedule schedule;
  private final double[] start;
  private final IntToDoubleFunction price;

  /** Null where each machine runs its tasks in turn from time 0, and is paid for those alone. */
  private final @Nullable Bill bill;

  private final DoubleSummaryStatistics allCosts = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics onTimeCosts = new DoubleSummaryStatistics();

  Timetable(Problem problem, Schedule schedule, IntToDoubleFunction price) {
    this(problem, schedule, startsInTurn(problem, schedule), price, null);
  }

  /** At other prices than the machines' own. A machine that is free stays so. */
  Timetable(Workload workload, Timeline timeline, double billingPeriod, IntToDoubleFunction price) {
    this(
        workload.problem(),
        Schedule.evaluate(workload.problem(), timeline.assignment()),
        timeline.starts(),
        price,
        Bill.of(workload, timeline, billingPeriod));
  }

  private Timetable(
      Problem problem,
      Schedule schedule,
      double[] start,
      IntToDoubleFunction price,
      @Nullable Bill bill) {
    this.problem = problem;
    this.schedule = schedule;
    this.start = start;
    this.price = price;
    this.bill = bill;
    for (int task = 0; task < start.length; task++) {
      double cost = cost(task);
      allCosts.accept(cost);
      if (lateness(task) == 0) {
        onTimeCosts.accept(cost);
      }
    }
  }

  private static double[] startsInTurn(Problem problem, Schedule schedule) {
    double[] start = new double[problem.tasks()];
    int[][] tasksOf = Indices.members(schedule.assignment(), problem.machines());
    for (int machine = 0; machine < tasksOf.length; machine++) {
      Sequence sequence = Sequence.of(problem, machine, tasksOf[machine]);
      double clock = 0;
      for (int[] part : List.of(sequence.onTime(), sequence.late(), sequence.noDeadline())) {
        for (int task : part) {
          start[task] = clock;
          clock += problem.time(task, machine);
        }
      }
    }
    return start;
  }

  /**
   * The timetable of a schedule, at the machines' own prices. Each machine runs its tasks without a
   * break from time 0, in the order that makes the fewest of them miss their deadlines.
   */
  public static Timetable of(Problem problem, Schedule schedule) {
    return new Timetable(problem, schedule, problem::price);
  }

  /** The timetable of a valid timeline, for a {@link Goal#billingPeriod}. */
  public static Timetable of(Workload workload, Timeline timeline, double billingPeriod) {
    return new Timetable(workload, timeline, billingPeriod, workload.problem()::price);
  }

  /** That of a schedule of a plain workload. */
  static Timetable of(Workload workload, Schedule schedule, double billingPeriod) {
    Timetable inTurn = of(workload.problem(), schedule);
    return billingPeriod == 0 ? inTurn : of(workload, inTurn.timeline(), billingPeriod);
  }

  /** Each task's machine. Its figures are those of tasks that run in turn, without a break. */
  public Schedule schedule() {
    return schedule;
  }

  public Timeline timeline() {
    return new Timeline(schedule.assignment(), start);
  }

  /** What a unit of the machine's time is billed at. */
  public double price(int machine) {
    return price.applyAsDouble(machine);
  }

  public double start(int task) {
    return start[task];
  }

  public double end(int task) {
    return start[task] + problem.time(task, schedule.machineOf(task));
  }

  /** The task's part of what its machine costs. */
  public double cost(int task) {
    int machine = schedule.machineOf(task);
    if (bill == null) {
      return problem.time(task, machine) * price(machine);
    }
    double listed = problem.price(machine);
    return listed == 0 ? 0 : bill.costOfTask(task) * (price(machine) / listed);
  }

  /** For how long the machine runs at least one task. */
  public double load(int machine) {
    return bill == null ? schedule.load(machine) : bill.busy(machine);
  }

  /** When the last task ends. */
  public double makespan() {
    return bill == null
        ? schedule.makespan()
        : IntStream.range(0, problem.machines()).mapToDouble(bill::until).max().orElseThrow();
  }

  /** How far the makespan lies above the mean load, as a share of that mean. */
  public double imbalance() {
    double mean =
        IntStream.range(0, problem.machines()).mapToDouble(this::load).average().orElseThrow();
    return mean == 0 ? 0 : Math.max(0, makespan() / mean - 1);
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
