package myrmex.colony.heuristic;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;
import myrmex.colony.Indices;
import myrmex.colony.Problem;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;

/**
 * Event-driven list scheduling. A task that becomes ready takes the room in which it ends soonest,
 * or else waits. A machine that gains room takes the first waiting tasks that fit it, so small
 * tasks pass large ones. A task holds its room while its parents' data is on the way.
 */
public final class Dispatcher {
  /** A task tries the machines of so many parents, where it may save a transfer. */
  private static final int MOST_PARENTS_TRIED = 16;

  /** How a task chooses among the machines that have room for it. */
  @FunctionalInterface
  public interface Preference {
    /** The least wins. It is asked only about a machine that the task fits. */
    double cost(int task, int machine, double start);

    /** Whether the task would take a machine of this type. Some that it fits must be allowed. */
    default boolean allows(int task, int type) {
      return true;
    }

    static Preference soonestEnd(Workload workload) {
      return (task, machine, start) -> start + workload.time(task, machine);
    }
  }

  private final Workload workload;
  private final Preference preference;
  private final Problem problem;
  private final Sizes sizes;
  private final int[] taskAt;
  private final int[] rankOf;
  private final Backlog backlog;
  private final FreeRoom room;
  private final int[] machineOf;
  private final double[] start;
  private final int[] parentsLeft;

  /** When each task is ready, and once it has a machine, when it ends. */
  private final double[] due;

  /** The tasks that run, and those whose parents have ended before their release. */
  private final IntHeapPriorityQueue events;

  /** At this instant: the ranks of the tasks that became ready, and the machines with more room. */
  private final IntArrayList arrived = new IntArrayList();

  private final IntArrayList freed = new IntArrayList();

  /** For each size, the last instant at which no machine had room for it. */
  private final int[] refusedAt;

  private int instant;
  private double now;

  private Dispatcher(Workload workload, double[] priority, Preference preference) {
    this.preference = preference;
    this.workload = workload;
    problem = workload.problem();
    int tasks = workload.tasks();
    sizes = new Sizes(workload, preference);
    taskAt = Indices.sortedBy(tasks, task -> priority[task]);
    rankOf = new int[tasks];
    for (int rank = 0; rank < tasks; rank++) {
      rankOf[taskAt[rank]] = rank;
    }
    backlog = new Backlog(problem, sizes, taskAt);
    room = new FreeRoom(workload);
    machineOf = new int[tasks];
    Arrays.fill(machineOf, -1);
    start = new double[tasks];
    parentsLeft = new int[tasks];
    Arrays.setAll(parentsLeft, task -> workload.parents(task).length);
    double[] times = ListScheduling.releases(workload);
    due = times;
    events = new IntHeapPriorityQueue((a, b) -> Double.compare(times[a], times[b]));
    refusedAt = new int[sizes.count()];
  }

  /** The waiting tasks are in order of rising priority, and then of number. */
  public static Timeline schedule(Workload workload, double[] priority) {
    return schedule(workload, priority, Preference.soonestEnd(workload));
  }

  /** Likewise, where a task takes the room that it prefers. */
  public static Timeline schedule(Workload workload, double[] priority, Preference preference) {
    return new Dispatcher(workload, priority, preference).run();
  }

  private Timeline run() {
    int[] roots =
        Arrays.stream(Indices.sortedBy(due.length, task -> due[task]))
            .filter(task -> parentsLeft[task] == 0)
            .toArray();
    int[] byOpening = Indices.sortedBy(workload.machines(), workload::opens);
    int root = 0;
    int opened = 0;
    while (true) {
      now = events.isEmpty() ? Double.POSITIVE_INFINITY : due[events.firstInt()];
      now = root < roots.length ? Math.min(now, due[roots[root]]) : now;
      now = opened < byOpening.length ? Math.min(now, workload.opens(byOpening[opened])) : now;
      if (Double.isInfinite(now)) {
        return new Timeline(machineOf, start);
      }
      instant++;
      for (; opened < byOpening.length && workload.opens(byOpening[opened]) <= now; opened++) {
        room.open(byOpening[opened]);
        freed.add(byOpening[opened]);
      }
      for (; root < roots.length && due[roots[root]] <= now; root++) {
        arrive(roots[root]);
      }
      while (!events.isEmpty() && due[events.firstInt()] <= now) {
        happen(events.dequeueInt());
      }
      dispatch();
    }
  }

  private void arrive(int task) {
    due[task] = now;
    backlog.add(rankOf[task]);
    arrived.add(rankOf[task]);
  }

  private void happen(int task) {
    if (machineOf[task] < 0) {
      arrive(task);
      return;
    }
    room.giveBack(task, machineOf[task]);
    freed.add(machineOf[task]);
    for (int child : workload.children(task)) {
      if (--parentsLeft[child] == 0) {
        events.enqueue(child);
      }
    }
  }

  private void dispatch() {
    Arrays.sort(freed.elements(), 0, freed.size());
    for (int i = 0; i < freed.size(); i++) {
      fill(freed.getInt(i));
    }
    Arrays.sort(arrived.elements(), 0, arrived.size());
    for (int i = 0; i < arrived.size(); i++) {
      int task = taskAt[arrived.getInt(i)];
      if (machineOf[task] < 0 && refusedAt[sizes.of(task)] != instant) {
        int machine = choose(task);
        if (machine >= 0) {
          place(task, machine);
        } else {
          refusedAt[sizes.of(task)] = instant;
        }
      }
    }
    freed.clear();
    arrived.clear();
  }

  private void fill(int machine) {
    for (int rank = backlog.first(room, machine);
        rank != Backlog.NONE;
        rank = backlog.first(room, machine)) {
      int task = taskAt[rank];
      boolean hasChoice = freed.size() > 1 || due[task] == now;
      place(task, hasChoice ? choose(task) : machine);
    }
  }

  /** Of the machines with room, the one that the task prefers; -1 if there is none. */
  private int choose(int task) {
    int best = -1;
    double least = Double.POSITIVE_INFINITY;
    int[] parents = workload.parents(task);
    int near = Math.min(parents.length, MOST_PARENTS_TRIED);
    for (int option = 0; option < near + problem.types(); option++) {
      int machine = option < near ? machineOf[parents[option]] : room.firstFit(task, option - near);
      if (machine >= 0
          && room.holds(task, machine)
          && sizes.mayUse(task, problem.typeOf(machine))) {
        double cost = preference.cost(task, machine, startOn(task, machine));
        if (best < 0 || cost < least) {
          least = cost;
          best = machine;
        }
      }
    }
    return best;
  }

  private double startOn(int task, int machine) {
    return Math.max(now, workload.ready(task, machine, machineOf, start));
  }

  private void place(int task, int machine) {
    backlog.remove(rankOf[task]);
    room.take(task, machine);
    start[task] = startOn(task, machine);
    machineOf[task] = machine;
    due[task] = start[task] + workload.time(task, machine);
    events.enqueue(task);
  }
}
