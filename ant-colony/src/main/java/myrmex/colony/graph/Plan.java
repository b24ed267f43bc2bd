package myrmex.colony.graph;

import java.util.Arrays;
import myrmex.colony.Indices;
import myrmex.colony.Timeline;

/** A schedule of a {@link TaskGraph}, in that graph's direction. Its arrays are never changed. */
final class Plan {
  final TaskGraph graph;
  final int[] machineOf;
  final double[] start;
  final double[] end;
  final double makespan;

  /** Keeps both arrays. */
  Plan(TaskGraph graph, int[] machineOf, double[] start) {
    this.graph = graph;
    this.machineOf = machineOf;
    this.start = start;
    end = new double[start.length];
    double last = 0;
    for (int task = 0; task < end.length; task++) {
      end[task] = start[task] + graph.time(task, machineOf[task]);
      last = Math.max(last, end[task] + graph.after(task, machineOf[task]));
    }
    makespan = last;
  }

  /** The timeline on the graph's machines: within a group, they are handed out as they come up. */
  static Plan of(TaskGraph graph, Timeline timeline) {
    Machines machines = graph.machines;
    int[] own = new int[graph.workload.machines()];
    Arrays.fill(own, -1);
    int[] handedOut = new int[machines.groups()];
    int[] machineOf = new int[graph.tasks];
    for (int task = 0; task < machineOf.length; task++) {
      int number = timeline.machineOf(task);
      if (own[number] < 0) {
        int group = machines.groupOfNumber[number];
        own[number] = machines.members[group][handedOut[group]++];
      }
      machineOf[task] = own[number];
    }
    return new Plan(graph, machineOf, timeline.starts());
  }

  /** Only for a plan of the forward graph. */
  Timeline timeline() {
    return new Timeline(
        Arrays.stream(machineOf).map(machine -> graph.machines.number[machine]).toArray(), start);
  }

  /** The tasks by rising start, each after its sources. */
  int[] byStart() {
    return sorted(graph, start, 1);
  }

  /** The tasks by falling end: the order of their starts in the reversed graph. */
  int[] lastFirst() {
    return sorted(graph.reversed, end, -1);
  }

  /** The tasks by rising {@code sign × key}. Ties keep the graph's order. */
  static int[] sorted(TaskGraph graph, double[] key, int sign) {
    int[] places = Indices.sortedBy(graph.tasks, place -> sign * key[graph.order[place]] + 0.0);
    for (int i = 0; i < places.length; i++) {
      places[i] = graph.order[places[i]];
    }
    return places;
  }
}
