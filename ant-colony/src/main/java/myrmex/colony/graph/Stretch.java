package myrmex.colony.graph;

import static myrmex.colony.graph.TaskGraph.later;

/** Some tasks in a row on one machine, which a move replaces by others. */
final class Stretch {
  static final int LONGEST = 16;

  final int[] tasks = new int[LONGEST];
  int count;

  /** The tasks that would take their place. */
  final int[] others = new int[LONGEST];

  int otherCount;
  int machine;

  private final TaskGraph graph;
  private final Sequences state;
  private final double[] ends = new double[LONGEST];
  private final double[] tails = new double[LONGEST];
  private final double[] starts = new double[LONGEST];
  private final double[] times = new double[LONGEST];
  private int at;

  Stretch(TaskGraph graph, Sequences state) {
    this.graph = graph;
    this.state = state;
  }

  /** Marks up to so many tasks from a place on, and returns the longest path through them. */
  double mark(int onMachine, int from, int wanted) {
    machine = onMachine;
    at = from;
    count = Math.min(wanted, state.length[machine] - at);
    double longest = count > 0 ? 0 : state.endBefore(machine, at) + state.tailFrom(machine, at);
    for (int i = 0; i < count; i++) {
      int task = state.line[machine][at + i];
      tasks[i] = task;
      ends[i] = state.end[task];
      tails[i] = state.tail[task];
      longest = later(longest, state.start[task] + tails[i]);
    }
    return longest;
  }

  /** Takes on the other's tasks for a trial, which {@link #restore} of both ends. */
  void takeFrom(Stretch other) {
    otherCount = other.count;
    for (int i = 0; i < otherCount; i++) {
      others[i] = other.tasks[i];
      state.machineOf[others[i]] = machine;
    }
  }

  /** Tries its own tasks in another order: those from this place on come first. */
  void rotate(int first) {
    otherCount = count;
    System.arraycopy(tasks, first, others, 0, count - first);
    System.arraycopy(tasks, 0, others, count - first, first);
  }

  /** The first half of a trial: the ends that the others would have here. */
  void tryEnds() {
    double free = state.endBefore(machine, at);
    for (int i = 0; i < otherCount; i++) {
      starts[i] = later(free, graph.ready(others[i], machine, state.machineOf, state.end));
      times[i] = graph.time(others[i], machine);
      free = starts[i] + times[i];
      state.end[others[i]] = free;
    }
  }

  /** The second half: their tails. It returns the longest path through this place. */
  double tryTails() {
    double rest = state.tailFrom(machine, at + count);
    double longest = otherCount > 0 ? 0 : state.endBefore(machine, at) + rest;
    for (int i = otherCount - 1; i >= 0; i--) {
      double children = graph.reversed.ready(others[i], machine, state.machineOf, state.tail);
      rest = times[i] + later(rest, children);
      state.tail[others[i]] = rest;
      longest = later(longest, starts[i] + rest);
    }
    return longest;
  }

  void restore() {
    for (int i = 0; i < count; i++) {
      state.machineOf[tasks[i]] = machine;
      state.end[tasks[i]] = ends[i];
      state.tail[tasks[i]] = tails[i];
    }
  }

  void apply() {
    state.replace(machine, at, count, others, otherCount);
  }

  void undo() {
    state.replace(machine, at, otherCount, tasks, count);
  }
}
