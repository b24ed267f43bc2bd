package myrmex.colony.graph;

import java.io.Serializable;

/**
 * How a bound, which adds times in its own order, is compared with a makespan.
 *
 * @param error the relative error of a sum over all tasks and machines
 * @param whole whether every time is a whole number, and so the shortest makespan
 */
record Rounding(double error, boolean whole) implements Serializable {
  /** Below this, sums of whole numbers are exact. */
  private static final double EXACT = 0x1p52;

  /** For schedules that are no longer than a known one. */
  static Rounding of(TaskGraph graph, double known) {
    Machines machines = graph.machines;
    boolean whole = known < EXACT && graph.workload.problem().hasWholeTimes(known);
    for (int task = 0; task < graph.tasks && whole; task++) {
      whole = isWhole(graph.release[task]);
    }
    for (int group = 0; group < machines.groups() && whole; group++) {
      int machine = machines.members[group][0];
      whole = isWhole(machines.opens[machine]);
      boolean anotherLink = group == 0 || machines.bandwidth[machine] != machines.bandwidth[0];
      for (int edge = 0; edge < graph.edges() && whole && anotherLink; edge++) {
        whole = isWhole(graph.remote(edge, machine, machine));
      }
    }
    return new Rounding(Math.ulp(1.0) * (2.0 * graph.tasks + machines.groups() + 16), whole);
  }

  private static boolean isWhole(double time) {
    return time == Math.rint(time);
  }

  /** What a computed bound proves. A subnormal product has an absolute error too. */
  double proven(double computed) {
    double safe = Math.max(0, computed * (1 - error) - Double.MIN_NORMAL);
    return whole ? Math.ceil(safe) : safe;
  }

  /** Whether the makespan is above the proven bound by no more than rounding. */
  boolean meets(double makespan, double proven) {
    return makespan <= (whole ? proven : proven * (1 + 3 * error));
  }
}
