package myrmex.colony;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Makes fewer tasks miss their own deadlines, at no loss to the objective: a task of a machine with
 * late ones moves to another machine, or changes places with a task there.
 */
final class DeadlineRepair {
  /** How many tasks may be looked at, for each task of the problem and at the most. */
  private static final long WORK_PER_TASK = 20_000;

  private static final long MOST_WORK = 10_000_000;
  private static final int NONE = -1;

  private final Problem problem;
  private final Schedule given;
  private final Goal goal;
  private final SplittableRandom random;
  private final int[] machineOf;
  private final int[][] tasksOf;
  private final int[][] lateOf;
  private final double[] load;
  private final IntArrayList troubled = new IntArrayList();
  private long work;

  DeadlineRepair(Problem problem, Schedule given, Goal goal, long seed) {
    this.problem = problem;
    this.given = given;
    this.goal = goal;
    this.random = new SplittableRandom(seed);
    this.machineOf = given.assignment();
    this.tasksOf = Groups.members(machineOf, problem.machines());
    this.lateOf = new int[tasksOf.length][];
    Arrays.setAll(lateOf, machine -> Sequence.of(problem, machine, tasksOf[machine]).late());
    this.load = IntStream.range(0, tasksOf.length).mapToDouble(given::load).toArray();
    findTroubled();
  }

  private void findTroubled() {
    troubled.clear();
    IntStream.range(0, lateOf.length)
        .filter(machine -> lateOf[machine].length > 0)
        .forEach(troubled::add);
    work += lateOf.length;
  }

  Schedule run() {
    long allowed = Math.min(MOST_WORK, WORK_PER_TASK * problem.tasks());
    while (!troubled.isEmpty() && work++ < allowed) {
      int from = troubled.getInt(random.nextInt(troubled.size()));
      int to = random.nextInt(tasksOf.length);
      int[] pool = random.nextBoolean() ? lateOf[from] : tasksOf[from];
      int task = pool[random.nextInt(pool.length)];
      int place = random.nextInt(tasksOf[to].length + 1);
      if (to != from) {
        tryExchange(task, from, place < tasksOf[to].length ? tasksOf[to][place] : NONE, to);
      }
    }
    Schedule repaired = Schedule.evaluate(problem, machineOf);
    // Loads summed in another order may differ in the last digit, which a deadline does not
    // forgive.
    return Double.isFinite(goal.value(repaired)) ? repaired : given;
  }

  private void tryExchange(int task, int from, int other, int to) {
    double fromChange = (other == NONE ? 0 : problem.time(other, from)) - problem.time(task, from);
    double toChange = problem.time(task, to) - (other == NONE ? 0 : problem.time(other, to));
    double limit = goal.cap(given);
    if (load[from] + fromChange > limit
        || load[to] + toChange > limit
        || (goal instanceof CostGoal
            && problem.price(from) * fromChange + problem.price(to) * toChange > 0)) {
      return;
    }
    int[] fromTasks = replaced(tasksOf[from], task, other);
    int[] toTasks = replaced(tasksOf[to], other, task);
    int[] fromLate = Sequence.of(problem, from, fromTasks).late();
    int[] toLate = Sequence.of(problem, to, toTasks).late();
    work += fromTasks.length + toTasks.length;
    if (fromLate.length + toLate.length <= lateOf[from].length + lateOf[to].length) {
      set(from, fromTasks, fromLate, fromChange);
      set(to, toTasks, toLate, toChange);
      findTroubled();
    }
  }

  /** In rising order, as a timetable will list them. */
  private static int[] replaced(int[] tasks, int out, int in) {
    return IntStream.concat(Arrays.stream(tasks), IntStream.of(in))
        .filter(task -> task != out && task != NONE)
        .sorted()
        .toArray();
  }

  private void set(int machine, int[] tasks, int[] late, double change) {
    tasksOf[machine] = tasks;
    lateOf[machine] = late;
    load[machine] += change;
    Arrays.stream(tasks).forEach(task -> machineOf[task] = machine);
  }
}
