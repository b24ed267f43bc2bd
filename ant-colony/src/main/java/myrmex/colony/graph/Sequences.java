package myrmex.colony.graph;

import static myrmex.colony.graph.TaskGraph.later;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * The order of the tasks on machines that each run one at a time, with the longest path up to every
 * task and on from it. Those give the longest path through a changed place without a new schedule.
 */
final class Sequences {
  final int[] machineOf;
  final int[] index;
  final int[][] line;
  final int[] length;
  final double[] start;
  final double[] end;

  /** The longest path from the task's start to the end of the schedule. */
  final double[] tail;

  /** The first {@code criticalCount} are the tasks on a longest path. */
  final int[] critical;

  int criticalCount;
  double makespan;

  private final TaskGraph graph;
  private final double[] time;
  private final int[] sources;
  private final int[] waitsFor;
  private final int[] queue;

  Sequences(TaskGraph graph) {
    this.graph = graph;
    machineOf = new int[graph.tasks];
    index = new int[graph.tasks];
    line = new int[graph.machines.count][];
    Arrays.fill(line, IntArrays.EMPTY_ARRAY);
    length = new int[line.length];
    start = new double[graph.tasks];
    end = new double[graph.tasks];
    tail = new double[graph.tasks];
    critical = new int[graph.tasks];
    time = new double[graph.tasks];
    sources = new int[graph.tasks];
    Arrays.setAll(sources, task -> graph.firstEdge[task + 1] - graph.firstEdge[task]);
    waitsFor = new int[graph.tasks];
    queue = new int[graph.tasks];
  }

  void load(Plan plan) {
    Arrays.fill(length, 0);
    int[] one = new int[1];
    for (int task : plan.byStart()) {
      one[0] = task;
      replace(plan.machineOf[task], length[plan.machineOf[task]], 0, one, 1);
    }
    refresh();
  }

  Plan plan() {
    return new Plan(graph, machineOf.clone(), start.clone());
  }

  /** Puts tasks in the place of {@code removed} others. The times hold again after a refresh. */
  void replace(int machine, int at, int removed, int[] tasks, int count) {
    int size = length[machine] - removed + count;
    line[machine] = IntArrays.grow(line[machine], size);
    int[] own = line[machine];
    System.arraycopy(own, at + removed, own, at + count, length[machine] - at - removed);
    length[machine] = size;
    for (int i = 0; i < count; i++) {
      own[at + i] = tasks[i];
      machineOf[tasks[i]] = machine;
      time[tasks[i]] = graph.time(tasks[i], machine);
    }
    for (int i = at; i < size; i++) {
      index[own[i]] = i;
    }
  }

  /** Works out all times anew. False if the tasks wait for each other in a circle. */
  boolean refresh() {
    TaskGraph reversed = graph.reversed;
    int queued = 0;
    for (int task = 0; task < sources.length; task++) {
      waitsFor[task] = sources[task] + (index[task] > 0 ? 1 : 0);
      if (waitsFor[task] == 0) {
        queue[queued++] = task;
      }
    }
    double last = 0;
    for (int done = 0; done < queued; done++) {
      int task = queue[done];
      int machine = machineOf[task];
      int next = index[task] + 1;
      start[task] = later(endBefore(machine, next - 1), graph.ready(task, machine, machineOf, end));
      end[task] = start[task] + time[task];
      last = later(last, end[task]);
      if (next < length[machine] && --waitsFor[line[machine][next]] == 0) {
        queue[queued++] = line[machine][next];
      }
      for (int edge = reversed.firstEdge[task]; edge < reversed.firstEdge[task + 1]; edge++) {
        if (--waitsFor[reversed.source[edge]] == 0) {
          queue[queued++] = reversed.source[edge];
        }
      }
    }
    if (queued < sources.length) {
      return false;
    }
    makespan = last;
    findTails();
    return true;
  }

  private void findTails() {
    double nearly = makespan * (1 - 1e-9);
    criticalCount = 0;
    for (int place = queue.length - 1; place >= 0; place--) {
      int task = queue[place];
      int machine = machineOf[task];
      double children = graph.reversed.ready(task, machine, machineOf, tail);
      tail[task] = time[task] + later(tailFrom(machine, index[task] + 1), children);
      if (start[task] + tail[task] >= nearly) {
        critical[criticalCount++] = task;
      }
    }
  }

  /** When the machine has ended its first so many tasks. */
  double endBefore(int machine, int at) {
    return at == 0 ? 0 : end[line[machine][at - 1]];
  }

  /** The tail of the machine's task at this place; 0 past the last. */
  double tailFrom(int machine, int at) {
    return at == length[machine] ? 0 : tail[line[machine][at]];
  }

  /** How many of the machine's tasks end by this time. */
  int endedBy(int machine, double moment) {
    int low = 0;
    for (int high = length[machine]; low < high; ) {
      int middle = (low + high) >>> 1;
      if (end[line[machine][middle]] <= moment) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
