package myrmex.colony.graph;

import static myrmex.colony.graph.TaskGraph.later;

import java.util.Arrays;
import myrmex.colony.timeline.Profile;

/** A node of the {@link ExactSearch}: some tasks have a machine, and some of those a start. */
final class PartialPlan {
  static final int NONE = -1;

  final int[] machineOf;
  final double[] start;

  private final TaskGraph graph;
  private final Profile[] profiles;
  private final double[] least;
  private final boolean[] placed;

  /** For each machine, its last task that has a start and takes time. */
  private final int[] last;

  /** For a task without a start, the least that these can be. */
  private final double[] end;

  private final double[] head;
  private final double[] time;
  private final double[] tail;
  private final int[] waiting;

  PartialPlan(TaskGraph graph) {
    this.graph = graph;
    machineOf = new int[graph.tasks];
    Arrays.fill(machineOf, NONE);
    start = new double[graph.tasks];
    profiles = graph.emptyProfiles();
    least = graph.leastTimes();
    placed = new boolean[graph.tasks];
    last = new int[profiles.length];
    Arrays.fill(last, NONE);
    end = new double[graph.tasks];
    head = new double[graph.tasks];
    time = new double[graph.tasks];
    tail = new double[graph.tasks];
    waiting = new int[graph.tasks];
  }

  /** When the task could start on its machine; infinite if it has started, or a parent has not. */
  double earliest(int task) {
    boolean ready = !placed[task];
    for (int parent : graph.workload.parents(task)) {
      ready &= placed[parent];
    }
    int machine = machineOf[task];
    double never = Double.POSITIVE_INFINITY;
    return ready
        ? graph.earliest(
            profiles[machine], task, machine, graph.ready(task, machine, machineOf, end), never)
        : never;
  }

  /** Whether this start comes after the last on the task's machine. */
  boolean comesNext(int task, double at) {
    int previous = last[machineOf[task]];
    return previous == NONE || at > start[previous] || (at == start[previous] && task > previous);
  }

  /** Starts the task, and returns what {@link #remove} needs. */
  int place(int task, double at) {
    int machine = machineOf[task];
    int previous = last[machine];
    placed[task] = true;
    start[task] = at;
    end[task] = at + graph.time(task, machine);
    last[machine] = end[task] > at ? task : previous;
    graph.hold(profiles[machine], task, machine, at, end[task]);
    return previous;
  }

  void remove(int task, int previous) {
    int machine = machineOf[task];
    int type = graph.machines.type[machine];
    placed[task] = false;
    last[machine] = previous;
    profiles[machine].hold(
        start[task],
        end[task],
        -graph.requests.cpu(task, type),
        -graph.requests.memory(task, type));
  }

  /** No plan below this node is shorter. */
  double bound() {
    double bound = 0;
    for (int task : graph.order) {
      int machine = machineOf[task];
      time[task] = machine == NONE ? least[task] : graph.time(task, machine);
      if (!placed[task]) {
        head[task] = later(arrival(graph, task, end), machine == NONE ? 0 : free(task, machine));
        end[task] = head[task] + time[task];
      }
      bound = later(bound, end[task]);
    }
    int count = 0;
    for (int task : graph.reversed.order) {
      tail[task] = time[task] + arrival(graph.reversed, task, tail);
      if (!placed[task] && machineOf[task] != NONE) {
        int place = count++;
        for (; place > 0 && goesBefore(task, waiting[place - 1]); place--) {
          waiting[place] = waiting[place - 1];
        }
        waiting[place] = task;
      }
    }
    for (int from = 0, to = 0; from < count; from = to) {
      while (to < count && machineOf[waiting[to]] == machineOf[waiting[from]]) {
        to++;
      }
      bound = later(bound, loadBound(from, to));
    }
    return bound;
  }

  /** A transfer counts once both its ends have a machine. */
  private double arrival(TaskGraph side, int task, double[] done) {
    int machine = machineOf[task];
    double arrival = side.release[task];
    for (int edge = side.firstEdge[task]; edge < side.firstEdge[task + 1]; edge++) {
      int from = machineOf[side.source[edge]];
      boolean sent = from != machine && from != NONE && machine != NONE;
      arrival =
          later(arrival, done[side.source[edge]] + (sent ? side.remote(edge, from, machine) : 0));
    }
    return arrival;
  }

  /** A task so short that rounding may swallow it can start anywhere. */
  private double free(int task, int machine) {
    int previous = last[machine];
    if (previous == NONE || time[task] <= Math.ulp(end[previous])) {
      return graph.opens[machine];
    }
    return graph.shares ? start[previous] : end[previous];
  }

  /** By machine, and then by falling time after the end. */
  private boolean goesBefore(int one, int other) {
    return machineOf[one] != machineOf[other]
        ? machineOf[one] < machineOf[other]
        : tail[one] - time[one] > tail[other] - time[other];
  }

  /** For any set of one machine's waiting tasks: least head + their load + least tail. */
  private double loadBound(int from, int to) {
    int type = graph.machines.type[machineOf[waiting[from]]];
    double perCpu = 1.0 / graph.requests.cpuOfType(type);
    double perMemory = 1.0 / graph.requests.memoryOfType(type);
    double bound = 0;
    for (int first = from; first < to; first++) {
      double earliest = head[waiting[first]];
      double cpu = 0;
      double memory = 0;
      for (int place = from; place < to; place++) {
        int task = waiting[place];
        if (head[task] >= earliest) {
          cpu += graph.shares ? time[task] * graph.requests.cpu(task, type) * perCpu : time[task];
          memory += graph.shares ? time[task] * graph.requests.memory(task, type) * perMemory : 0;
          bound = later(bound, earliest + later(cpu, memory) + (tail[task] - time[task]));
        }
      }
    }
    return bound;
  }
}
