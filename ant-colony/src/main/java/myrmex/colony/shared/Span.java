package myrmex.colony.shared;

import java.util.Arrays;
import myrmex.colony.Problem;
import myrmex.colony.Workload;
import myrmex.colony.deadline.Deadlines;

/** What a timeline that ends by a given time can use: which VMs, and which types for each task. */
final class Span {
  final Workload workload;
  final Problem problem;
  final double end;

  /** For each type, how many of its VMs open in time. */
  final int[] machines;

  /** For each type, how long those VMs are open in all. */
  final double[] openTime;

  private final double[] firstOpens;

  Span(Workload workload, double end) {
    this.workload = workload;
    this.problem = workload.problem();
    this.end = end;
    machines = new int[problem.types()];
    openTime = new double[problem.types()];
    firstOpens = new double[problem.types()];
    Arrays.fill(firstOpens, Double.POSITIVE_INFINITY);
    for (int machine = 0; machine < workload.machines(); machine++) {
      double opens = workload.opens(machine);
      if (opens <= end) {
        int type = problem.typeOf(machine);
        machines[type]++;
        openTime[type] += end - opens;
        firstOpens[type] = Math.min(firstOpens[type], opens);
      }
    }
  }

  /** The soonest that the task can end on this type. */
  double soonestEnd(int task, int type) {
    return Math.max(workload.release(task), firstOpens[type]) + problem.timeOnType(task, type);
  }

  /** The task's time on this type; infinite if it would end too late there. */
  double time(int task, int type) {
    return Deadlines.isLate(soonestEnd(task, type), end)
        ? Double.POSITIVE_INFINITY
        : problem.timeOnType(task, type);
  }
}
