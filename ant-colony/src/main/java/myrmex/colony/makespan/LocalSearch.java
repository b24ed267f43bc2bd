package myrmex.colony.makespan;

import java.util.Set;
import java.util.stream.IntStream;
import myrmex.colony.Mechanism;
import myrmex.colony.Problem;
import myrmex.colony.lp.CostObjective;
import myrmex.colony.lp.Objective;
import myrmex.colony.lp.TaskCosts;

/** How ants improve their schedules. */
enum LocalSearch {
  /** Machines bid for tasks. It wins where the fit of single tasks decides the makespan. */
  AUCTION,
  ANNEALING,
  /** Annealing from one incumbent, with no pheromone or construction after the start. */
  ANNEALING_ALONE;

  /** Beyond this, a machine's knapsack is slow and fitting it is easy. */
  private static final int MOST_TASKS_PER_MACHINE = 256;

  /** The same where most machines tie for a task, so that prices cannot tell the sets apart. */
  private static final int MOST_IF_TIED = 16;

  /** With more machines that tie, an auction converges too slowly. */
  private static final int MOST_TIED_MACHINES = 128;

  private static final int SAMPLED_TASKS = 64;

  /** Identical machines would all bid for the same tasks, so fleets of them use annealing. */
  static LocalSearch of(
      Problem problem, Objective objective, Set<Mechanism> mechanisms, boolean usesPheromone) {
    if (!usesPheromone) {
      return ANNEALING_ALONE;
    }
    if (objective instanceof CostObjective
        || !mechanisms.contains(Mechanism.PRICES)
        || problem.machines() >= 2 * problem.types()) {
      return ANNEALING;
    }
    boolean tied = mostlyTies(problem, objective);
    if (tied && problem.machines() > MOST_TIED_MACHINES) {
      return ANNEALING;
    }
    long most = tied ? MOST_IF_TIED : MOST_TASKS_PER_MACHINE;
    return problem.tasks() <= most * problem.machines() ? AUCTION : ANNEALING;
  }

  private static boolean mostlyTies(Problem problem, Objective objective) {
    TaskCosts costs = new TaskCosts(problem, objective.prices(), Double.MAX_VALUE);
    long ties = 0;
    for (int i = 0; i < SAMPLED_TASKS; i++) {
      costs.load((int) ((long) i * problem.tasks() / SAMPLED_TASKS));
      ties += IntStream.range(0, problem.types()).filter(costs::isTied).count();
    }
    return 2 * ties > (long) SAMPLED_TASKS * problem.types();
  }
}
