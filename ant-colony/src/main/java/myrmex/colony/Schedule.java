package myrmex.colony;

import java.util.Arrays;

/** A machine for every task. Its figures always come from the problem's own times. */
public final class Schedule {
  private final int[] machineOf;
  private final double[] load;
  private final double makespan;

  private Schedule(int[] machineOf, double[] load) {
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
    return new Schedule(machineOf.clone(), load);
  }

  public int machineOf(int task) {
    return machineOf[task];
  }

  /** The sum of the times of the machine's tasks. */
  public double load(int machine) {
    return load[machine];
  }

  /** When the last machine finishes. */
  public double makespan() {
    return makespan;
  }
}
