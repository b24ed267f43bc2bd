package myrmex.colony.deadline;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import myrmex.colony.Indices;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;
import myrmex.colony.lp.CostObjective;
import myrmex.colony.lp.Objective;

/**
 * Reduces the number of late tasks without making the objective worse. A step takes a task from a
 * machine that has late ones, and moves it to another machine or swaps it with a task there.
 */
public final class DeadlineRepair {
  /** How many tasks may be looked at, for each task of the problem and at the most. */
  private static final long WORK_PER_TASK = 20_000;

  private static final long MOST_WORK = 10_000_000;
  private static final int NONE = -1;

  private final Problem problem;
  private final Schedule given;
  private final Objective objective;
  private final SplittableRandom random;
  private final int[] machineOf;
  private final int[][] tasksOf;
  private final int[][] lateOf;
  private final double[] load;
  private final IntArrayList lateMachines = new IntArrayList();
  private long work;

  public DeadlineRepair(Problem problem, Schedule given, Objective objective, long seed) {
    this.problem = problem;
    this.given = given;
    this.objective = objective;
    this.random = new SplittableRandom(seed);
    this.machineOf = given.assignment();
    this.tasksOf = Indices.members(machineOf, problem.machines());
    this.lateOf = new int[tasksOf.length][];
    Arrays.setAll(lateOf, machine -> Sequence.of(problem, machine, tasksOf[machine]).late());
    this.load = IntStream.range(0, tasksOf.length).mapToDouble(given::load).toArray();
    findLateMachines();
  }

  private void findLateMachines() {
    lateMachines.clear();
    IntStream.range(0, lateOf.length)
        .filter(machine -> lateOf[machine].length > 0)
        .forEach(lateMachines::add);
    work += lateOf.length;
  }

  public Schedule run() {
    long allowed = Math.min(MOST_WORK, WORK_PER_TASK * problem.tasks());
    while (!lateMachines.isEmpty() && work++ < allowed) {
      int from = lateMachines.getInt(random.nextInt(lateMachines.size()));
      int to = random.nextInt(tasksOf.length);
      int[] pool = random.nextBoolean() ? lateOf[from] : tasksOf[from];
      int task = pool[random.nextInt(pool.length)];
      int place = random.nextInt(tasksOf[to].length + 1);
      if (to != from) {
        tryExchange(task, from, place < tasksOf[to].length ? tasksOf[to][place] : NONE, to);
      }
    }
    Schedule repaired = Schedule.evaluate(problem, machineOf);
    // Loads summed in another order may differ in the last digit, and so pass the deadline.
    return Double.isFinite(objective.value(repaired)) ? repaired : given;
  }

  private void tryExchange(int task, int from, int other, int to) {
    double fromChange = (other == NONE ? 0 : problem.time(other, from)) - problem.time(task, from);
    double toChange = problem.time(task, to) - (other == NONE ? 0 : problem.time(other, to));
    double limit = objective.cap(given);
    if (load[from] + fromChange > limit
        || load[to] + toChange > limit
        || (objective instanceof CostObjective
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
      findLateMachines();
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
