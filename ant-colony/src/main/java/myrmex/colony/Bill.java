package myrmex.colony;

import java.util.Arrays;

/** What each machine of a timeline costs, and each task's part of that. */
public final class Bill {
  /** A span that passes a whole number of periods by this share is rounding, and costs no more. */
  private static final double ROUNDING = 1e-12;

  private final double[] from;
  private final double[] until;
  private final double[] busy;
  private final double[] paid;
  private final double[] cost;
  private final double[] costOfTask;

  private Bill(Workload workload) {
    from = new double[workload.machines()];
    until = new double[workload.machines()];
    busy = new double[workload.machines()];
    paid = new double[workload.machines()];
    cost = new double[workload.machines()];
    costOfTask = new double[workload.tasks()];
  }

  /** The bill for a {@link Goal#billingPeriod}. */
  public static Bill of(Workload workload, Timeline timeline, double period) {
    Bill bill = new Bill(workload);
    int[][] tasksOf = timeline.tasksOfMachines(workload);
    for (int machine = 0; machine < tasksOf.length; machine++) {
      if (tasksOf[machine].length > 0) {
        bill.add(workload, timeline, period, machine, tasksOf[machine]);
      }
    }
    return bill;
  }

  /** How long a VM that is kept for this span is paid for, in whole periods above 0. */
  public static double paidFor(double span, double period) {
    return period * Math.ceil(span / period * (1 - ROUNDING));
  }

  private void add(Workload workload, Timeline timeline, double period, int machine, int[] tasks) {
    int type = workload.problem().typeOf(machine);
    from[machine] = timeline.start(tasks[0]);
    double held = 0;
    double idle = 0;
    until[machine] = from[machine];
    for (int task : tasks) {
      idle += Math.max(0, timeline.start(task) - until[machine]);
      until[machine] = Math.max(until[machine], timeline.end(workload, task));
      costOfTask[task] = workload.requests().share(task, type) * workload.time(task, machine);
      held += costOfTask[task];
    }
    double span = until[machine] - from[machine];
    busy[machine] = Math.max(0, span - idle);
    paid[machine] = period == 0 ? busy[machine] : paidFor(span, period);
    cost[machine] = paid[machine] * workload.problem().price(machine);
    for (int task : tasks) {
      costOfTask[task] =
          held == 0 ? cost[machine] / tasks.length : cost[machine] * (costOfTask[task] / held);
    }
  }

  /** When the machine's first task starts; 0 if it has none, as for the next four. */
  public double from(int machine) {
    return from[machine];
  }

  /** When its last task ends. */
  public double until(int machine) {
    return until[machine];
  }

  /** For how long it runs at least one task. */
  public double busy(int machine) {
    return busy[machine];
  }

  /** For how long it is paid. */
  public double paid(int machine) {
    return paid[machine];
  }

  public double cost(int machine) {
    return cost[machine];
  }

  /** A machine's cost is split in proportion to each task's time and {@link Requests#share}. */
  public double costOfTask(int task) {
    return costOfTask[task];
  }

  public double total() {
    return Arrays.stream(cost).sum();
  }
}
