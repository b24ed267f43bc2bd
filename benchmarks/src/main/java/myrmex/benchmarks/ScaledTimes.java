package myrmex.benchmarks;

import myrmex.colony.Problem;

/** A problem's times in a unit that suits a solver, whatever their own range. */
final class ScaledTimes {
  private final Problem problem;
  private final double factor;
  private final double horizon;

  /** Scales so that a simple lower bound on the makespan becomes {@code bound}. */
  ScaledTimes(Problem problem, double bound) {
    double sum = 0;
    double longest = 0;
    for (int task = 0; task < problem.tasks(); task++) {
      double shortest = Double.POSITIVE_INFINITY;
      for (int machine = 0; machine < problem.machines(); machine++) {
        shortest = Math.min(shortest, problem.time(task, machine));
      }
      sum += shortest;
      longest = Math.max(longest, shortest);
    }
    this.problem = problem;
    this.horizon = sum;
    this.factor = sum == 0 ? 1 : bound / Math.max(longest, sum / problem.machines());
  }

  double of(int task, int machine) {
    return factor * problem.time(task, machine);
  }

  /** No best schedule is longer: it is the sum of the tasks' shortest times. */
  double horizon() {
    return factor * horizon;
  }

  /** Whether a best schedule could put the task there. */
  boolean allows(int task, int machine) {
    return problem.time(task, machine) <= horizon;
  }

  double unscaled(double time) {
    return time / factor;
  }
}
