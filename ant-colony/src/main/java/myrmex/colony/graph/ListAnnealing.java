package myrmex.colony.graph;

import static myrmex.colony.graph.TaskGraph.later;

import java.util.Arrays;
import java.util.SplittableRandom;
import myrmex.colony.timeline.Profile;

/**
 * Simulated annealing for tasks that share machines. A plan is a list of the tasks and a machine
 * for each, and each task in turn starts as early as it can. A move puts a task elsewhere in the
 * list or on another machine, or exchanges two. Only the machines that it disturbs are scheduled
 * again.
 */
final class ListAnnealing implements Annealing {
  /** How much the makespan's own excess counts, beside that of the tasks. */
  private static final double PEAK = 0.1;

  private final TaskGraph graph;
  private final Trails trails;
  private final Profile[] profiles;
  private final int[] position;
  private final double[] start;
  private final double[] end;
  private final double[] oldStart;
  private final double[] oldEnd;

  /** The least time that must pass after each task's end. */
  private final double[] rest;

  /** The last move that has disturbed each task, and each machine, and that has rebuilt it. */
  private final long[] disturbedTask;

  private final long[] disturbedMachine;
  private final long[] rebuilt;
  private final int[] late;
  private int lateCount;
  private int[] list = {};
  private int[] machineOf = {};
  private long move;
  private double target;
  private double makespan;

  ListAnnealing(TaskGraph graph, Trails trails) {
    this.graph = graph;
    this.trails = trails;
    profiles = graph.emptyProfiles();
    position = new int[graph.tasks];
    start = new double[graph.tasks];
    end = new double[graph.tasks];
    oldStart = new double[graph.tasks];
    oldEnd = new double[graph.tasks];
    double[] least = graph.leastTimes();
    rest = Heft.ranks(graph, least, 0);
    Arrays.setAll(rest, task -> rest[task] - least[task]);
    disturbedTask = new long[graph.tasks];
    disturbedMachine = new long[profiles.length];
    rebuilt = new long[profiles.length];
    late = new int[graph.tasks];
  }

  @Override
  public Plan improve(Plan from, Course course, SplittableRandom random, Allowance allowance) {
    list = from.byStart();
    machineOf = from.machineOf.clone();
    for (int place = 0; place < list.length; place++) {
      position[list[place]] = place;
    }
    System.arraycopy(from.start, 0, start, 0, start.length);
    System.arraycopy(from.end, 0, end, 0, end.length);
    Plan best = from;
    double length = (double) allowance.left();
    double energy = aimBelow(best, course);
    while (best.makespan > course.goal() && !allowance.isUsedUp()) {
      double temperature = course.temperature(1 - allowance.left() / length);
      for (int i = 0; i < 16 && !allowance.isUsedUp(); i++) {
        double limit = energy + temperature * Annealing.tolerance(random);
        double next = tryMove(limit, course, random, allowance);
        if (next <= limit) {
          energy = next;
          if (makespan < best.makespan) {
            best = new Plan(graph, machineOf.clone(), start.clone());
            energy = aimBelow(best, course);
          }
        }
      }
    }
    return best;
  }

  /** Sets the target between the best makespan and the goal, and returns the energy for it. */
  private double aimBelow(Plan best, Course course) {
    target = best.makespan - (best.makespan - course.goal()) * later(0.05, course.greed());
    keep();
    return energy();
  }

  /** The sum over tasks of share × (end + rest − target), where that is above 0. */
  private double energy() {
    double sum = 0;
    makespan = 0;
    for (int task = 0; task < end.length; task++) {
      makespan = later(makespan, end[task]);
      if (end[task] + rest[task] > target) {
        double share = graph.requests.share(task, graph.machines.type[machineOf[task]]);
        sum += share * Math.min(end[task] + rest[task] - target, end[task] - start[task]);
      }
    }
    return sum + PEAK * later(0, makespan - target);
  }

  private void keep() {
    System.arraycopy(start, 0, oldStart, 0, start.length);
    System.arraycopy(end, 0, oldEnd, 0, end.length);
    lateCount = 0;
    for (int task = 0; task < end.length; task++) {
      if (end[task] + rest[task] > target) {
        late[lateCount++] = task;
      }
    }
  }

  /** Makes a random move and returns its energy. One above the limit is taken back. */
  private double tryMove(
      double limit, Course course, SplittableRandom random, Allowance allowance) {
    allowance.spend(1);
    int task =
        lateCount > 0 && random.nextInt(4) == 0
            ? late[random.nextInt(lateCount)]
            : random.nextInt(list.length);
    int from = position[task];
    int first = firstPlace(task);
    int to = first + random.nextInt(lastPlace(task) - first + 1);
    int own = machineOf[task];
    boolean swaps = random.nextBoolean();
    int other = swaps ? list[to] : task;
    int machine = swaps ? machineOf[other] : trails.propose(task, machineOf, random);
    if (swaps && (random.nextBoolean() || from < firstPlace(other) || from > lastPlace(other))) {
      to = from;
    }
    if ((machine == own && to == from)
        || Double.isInfinite(graph.time(task, machine) + graph.time(other, own))) {
      return Double.POSITIVE_INFINITY;
    }
    double extra = trails.cost(task, machine) - trails.cost(task, own);
    extra += swaps ? trails.cost(other, own) - trails.cost(other, machine) : 0;
    int changedFrom = Math.min(Math.min(from, to), position[other]);
    machineOf[other] = own;
    machineOf[task] = machine;
    reorder(from, to, swaps);
    disturbedMachine[own] = disturbedMachine[machine] = ++move;
    disturbChildren(task);
    disturbChildren(other);
    allowance.spend(list.length / 16 + reschedule(changedFrom));
    double energy = energy();
    if (energy <= limit && energy + course.thrift() * extra <= limit) {
      keep();
      return energy;
    }
    reorder(to, from, swaps);
    machineOf[other] = machine;
    machineOf[task] = own;
    System.arraycopy(oldStart, 0, start, 0, start.length);
    System.arraycopy(oldEnd, 0, end, 0, end.length);
    return Double.POSITIVE_INFINITY;
  }

  private int firstPlace(int task) {
    int first = 0;
    for (int parent : graph.workload.parents(task)) {
      first = Math.max(first, position[parent] + 1);
    }
    return first;
  }

  private int lastPlace(int task) {
    int last = list.length - 1;
    for (int child : graph.workload.children(task)) {
      last = Math.min(last, position[child] - 1);
    }
    return last;
  }

  private void reorder(int from, int to, boolean swaps) {
    int task = list[from];
    int step = swaps ? to - from : Integer.signum(to - from);
    for (int place = from; place != to; place += step) {
      list[place] = list[place + step];
      position[list[place]] = place;
    }
    list[to] = task;
    position[task] = to;
  }

  private void disturbChildren(int task) {
    for (int child : graph.workload.children(task)) {
      disturbedTask[child] = move;
    }
  }

  /** Schedules the disturbed tasks from this place on, and returns the steps that it took. */
  private int reschedule(int from) {
    int steps = 0;
    for (int place = from; place < list.length; place++) {
      int task = list[place];
      int machine = machineOf[task];
      if (disturbedTask[task] == move || disturbedMachine[machine] == move) {
        if (rebuilt[machine] != move) {
          steps += rebuild(machine, place);
        }
        double time = graph.time(task, machine);
        start[task] =
            graph.earliest(
                profiles[machine],
                task,
                machine,
                graph.ready(task, machine, machineOf, end),
                Double.POSITIVE_INFINITY);
        end[task] = start[task] + time;
        graph.hold(profiles[machine], task, machine, start[task], end[task]);
        steps++;
        if (end[task] != oldEnd[task]) {
          disturbChildren(task);
        }
      }
    }
    return steps;
  }

  /** Gives the machine its tasks from before this place. */
  private int rebuild(int machine, int before) {
    rebuilt[machine] = disturbedMachine[machine] = move;
    profiles[machine].clear();
    int steps = before / 64;
    for (int place = 0; place < before; place++) {
      int task = list[place];
      if (machineOf[task] == machine) {
        graph.hold(profiles[machine], task, machine, start[task], end[task]);
        steps++;
      }
    }
    return steps;
  }
}
