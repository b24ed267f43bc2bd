package myrmex.colony;

import java.util.Set;
import java.util.stream.IntStream;

/** How ants improve their schedules. */
enum Method {
  /** Machines bid for tasks. It wins where the fit of single tasks decides the makespan. */
  AUCTION,
  ANNEALING,
  /** Annealing from one incumbent, with no trails or construction after the start. */
  ANNEALING_ALONE;

  /** Beyond this, a machine's knapsack is slow and fitting it is easy. */
  private static final int MOST_TASKS_PER_MACHINE = 256;

  /** The same where most machines tie for a task, so that prices cannot tell the sets apart. */
  private static final int MOST_IF_TIED = 16;

  /** More machines that tie are too slow to agree. */
  private static final int MOST_TIED_MACHINES = 128;

  private static final int SAMPLED_TASKS = 64;

  /** Identical machines would all want the same tasks, so fleets of them anneal. */
  static Method of(Problem problem, Goal goal, Set<Mechanism> mechanisms, boolean learns) {
    if (!learns) {
      return ANNEALING_ALONE;
    }
    if (goal instanceof CostGoal
        || !mechanisms.contains(Mechanism.PRICES)
        || problem.machines() >= 2 * problem.types()) {
      return ANNEALING;
    }
    boolean tied = mostlyTies(problem, goal);
    if (tied && problem.machines() > MOST_TIED_MACHINES) {
      return ANNEALING;
    }
    long most = tied ? MOST_IF_TIED : MOST_TASKS_PER_MACHINE;
    return problem.tasks() <= most * problem.machines() ? AUCTION : ANNEALING;
  }

  private static boolean mostlyTies(Problem problem, Goal goal) {
    PricedTask priced = new PricedTask(problem, goal.prices(), Double.MAX_VALUE);
    long ties = 0;
    for (int i = 0; i < SAMPLED_TASKS; i++) {
      priced.load((int) ((long) i * problem.tasks() / SAMPLED_TASKS));
      ties += IntStream.range(0, problem.types()).filter(priced::isTied).count();
    }
    return 2 * ties > (long) SAMPLED_TASKS * problem.types();
  }
}
