package myrmex.benchmarks.harness;

import myrmex.colony.Problem;

/**
 * A problem's times in a unit that suits a solver, whatever their own range. Whole times stay as
 * they are, so that the solver can round its bound up.
 */
final class ScaledTimes {
  /** Loads up to this are far from the limits of a solver's integers and tolerances. */
  private static final double LARGEST_WHOLE_BOUND = 1e7;

  private final Problem problem;
  private final boolean whole;
  private final double factor;
  private final double horizon;

  /** Scales other times so that a simple lower bound on the makespan becomes {@code bound}. */
  ScaledTimes(Problem problem, double bound) {
    double sum = 0;
    double longest = 0;
    boolean allWhole = true;
    for (int task = 0; task < problem.tasks(); task++) {
      double shortest = Double.POSITIVE_INFINITY;
      for (int machine = 0; machine < problem.machines(); machine++) {
        double time = problem.time(task, machine);
        shortest = Math.min(shortest, time);
        allWhole &= time == Math.rint(time);
      }
      sum += shortest;
      longest = Math.max(longest, shortest);
    }
    this.problem = problem;
    this.horizon = sum;
    double simpleBound = Math.max(longest, sum / problem.machines());
    this.whole = allWhole && simpleBound <= LARGEST_WHOLE_BOUND;
    this.factor = whole || sum == 0 ? 1 : bound / simpleBound;
  }

  /** Whether the times are the problem's own, and whole numbers. */
  boolean areWhole() {
    return whole;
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
