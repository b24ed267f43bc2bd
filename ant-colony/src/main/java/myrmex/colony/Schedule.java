package myrmex.colony;

import java.util.Arrays;

/** A machine for every task. Its figures always come from the problem's own times. */
public final class Schedule {
  private final int[] machineOf;
  private final double[] load;
  private final double makespan;

  private final double cost;

  private Schedule(int[] machineOf, double[] load, double cost) {
    this.cost = cost;
    this.machineOf = machineOf;
    this.load = load;
    this.makespan = Arrays.stream(load).max().orElseThrow();
  }

  /**
   * Checks an assignment against the problem, and works out its loads.
   *
   * @throws IllegalArgumentException unless every task is on a machine that exists and that it fits
   */
  public static Schedule evaluate(Problem problem, int[] machineOf) {
    if (machineOf.length != problem.tasks()) {
      throw new IllegalArgumentException(
          "the assignment places %d tasks of %d".formatted(machineOf.length, problem.tasks()));
    }
    double[] load = new double[problem.machines()];
    for (int task = 0; task < machineOf.length; task++) {
      int machine = machineOf[task];
      if (machine < 0 || machine >= load.length) {
        throw new IllegalArgumentException(
            "task %d is on machine %d, and there are %d".formatted(task, machine, load.length));
      }
      double time = problem.time(task, machine);
      if (Double.isInfinite(time)) {
        throw new IllegalArgumentException(
            "task %d does not fit machine %d".formatted(task, machine));
      }
      load[machine] += time;
    }
    double cost = 0;
    for (int machine = 0; machine < load.length; machine++) {
      cost += problem.price(machine) * load[machine];
    }
    return new Schedule(machineOf.clone(), load, cost);
  }

  public int machineOf(int task) {
    return machineOf[task];
  }

  /** The sum of the times of the machine's tasks. */
  public double load(int machine) {
    return load[machine];
  }

  /** What the work costs at the machines' prices. Idle time is free. */
  public double cost() {
    return cost;
  }

  /** How far the makespan lies above the mean load, as a share of that mean. */
  public double imbalance() {
    return makespan == 0
        ? 0
        : Math.max(0, makespan / Arrays.stream(load).average().orElseThrow() - 1);
  }

  /** Each task's machine, in a new array. */
  public int[] assignment() {
    return machineOf.clone();
  }

  /** When the last machine finishes. */
  public double makespan() {
    return makespan;
  }
}
