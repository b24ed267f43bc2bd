package myrmex.colony.graph;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;
import java.util.List;
import myrmex.colony.Indices;

/**
 * For each task and group of machines, a time before which it cannot start there. In the reversed
 * graph these are the tails: the time that must pass after the task's end.
 */
final class Heads {
  /** Beyond this many tasks and edges times groups, transfers and groups are left out. */
  private static final double MOST_PAIRS = 8e6;

  /** About how many tasks and edges all the walks over ancestors may visit. */
  private static final int MOST_VISITS = 1_000_000;

  private final TaskGraph graph;
  private final List<Work> resources;
  private final int groups;
  private final boolean byGroup;
  private final double[] onGroup;
  private final double[] start;

  /** A task's earliest end, the group that gives it, and its earliest end on any other group. */
  private final double[] end;

  private final int[] soonestGroup;
  private final double[] secondEnd;
  private final int fastestLink;
  private final int[] places;
  private final double[] keys;
  private final int[] visitedFor;

  /** With {@code ancestors}, a task also waits for the work of all tasks that it depends on. */
  Heads(TaskGraph graph, List<Work> resources, boolean ancestors) {
    this.graph = graph;
    this.resources = resources;
    Machines machines = graph.machines;
    groups = machines.groups();
    byGroup = ((double) graph.tasks + graph.edges()) * groups <= MOST_PAIRS;
    onGroup = new double[byGroup ? graph.tasks * groups : 0];
    start = new double[graph.tasks];
    end = new double[graph.tasks];
    soonestGroup = new int[graph.tasks];
    secondEnd = new double[graph.tasks];
    fastestLink = Indices.sortedBy(machines.count, machine -> -machines.bandwidth[machine])[0];
    places = new int[graph.tasks];
    keys = new double[graph.tasks];
    visitedFor = new int[graph.tasks];
    Arrays.fill(visitedFor, -1);
    boolean[] walked = ancestors ? widestJoins() : new boolean[graph.tasks];
    for (int task : graph.order) {
      double floor = graph.release[task];
      for (int edge = graph.firstEdge[task]; edge < graph.firstEdge[task + 1]; edge++) {
        floor = Math.max(floor, end[graph.source[edge]]);
      }
      settle(task, walked[task] ? Math.max(floor, afterAncestors(task)) : floor);
    }
  }

  double of(int task) {
    return start[task];
  }

  double of(int task, int group) {
    return byGroup ? onGroup[task * groups + group] : start[task];
  }

  private boolean[] widestJoins() {
    int[] first = graph.firstEdge;
    int[] widestFirst = Indices.sortedBy(graph.tasks, task -> first[task] - first[task + 1]);
    boolean[] joins = new boolean[graph.tasks];
    int most = Math.min(graph.tasks, 2 + MOST_VISITS / (graph.tasks + graph.edges()));
    for (int i = 0; i < most; i++) {
      joins[widestFirst[i]] = first[widestFirst[i] + 1] - first[widestFirst[i]] > 1;
    }
    return joins;
  }

  private void settle(int task, double floor) {
    start[task] = end[task] = secondEnd[task] = Double.POSITIVE_INFINITY;
    for (int group = 0; group < groups; group++) {
      int machine = graph.machines.members[group][0];
      double time = graph.time(task, machine);
      double at = time < Double.POSITIVE_INFINITY ? Math.max(floor, graph.opens[machine]) : time;
      if (byGroup) {
        at = at < Double.POSITIVE_INFINITY ? Math.max(at, dataOn(task, group)) : at;
        onGroup[task * groups + group] = at;
      }
      start[task] = Math.min(start[task], at);
      secondEnd[task] = Math.min(secondEnd[task], Math.max(end[task], at + time));
      if (at + time < end[task]) {
        end[task] = at + time;
        soonestGroup[task] = group;
      }
    }
  }

  /**
   * Each source either sends its data or runs on the task's own machine, where the sources compete.
   * With the sources by falling arrival, it is enough to try the first k there, for every k.
   */
  private double dataOn(int task, int group) {
    int machine = graph.machines.members[group][0];
    int first = graph.firstEdge[task];
    int count = graph.firstEdge[task + 1] - first;
    for (int i = 0; i < count; i++) {
      int source = graph.source[first + i];
      boolean onlyHere = soonestGroup[source] == group && graph.machines.size[group] == 1;
      places[i] = i;
      keys[i] =
          (onlyHere ? secondEnd[source] : end[source])
              + graph.remote(first + i, fastestLink, machine);
    }
    DoubleArrays.quickSortIndirect(places, keys, 0, count);
    double best = count == 0 ? 0 : keys[places[count - 1]];
    double local = 0;
    double from = Double.POSITIVE_INFINITY;
    double[] loads = new double[resources.size()];
    for (int i = count - 1; i >= 0 && local < best; i--) {
      int source = graph.source[first + places[i]];
      local = Math.max(local, of(source, group) + graph.time(source, machine));
      from = Math.min(from, of(source, group));
      for (int resource = 0; resource < loads.length; resource++) {
        loads[resource] += resources.get(resource).load(source, machine);
        local = Math.max(local, from + loads[resource]);
      }
      best = Math.min(best, Math.max(local, i == 0 ? 0 : keys[places[i - 1]]));
    }
    return best;
  }

  /** The ancestors that cannot start before some time have all their work to do after it. */
  private double afterAncestors(int task) {
    int count = 0;
    for (int next = -1; next < count; next++) {
      int child = next < 0 ? task : places[next];
      for (int edge = graph.firstEdge[child]; edge < graph.firstEdge[child + 1]; edge++) {
        if (visitedFor[graph.source[edge]] != task) {
          visitedFor[graph.source[edge]] = task;
          places[count++] = graph.source[edge];
        }
      }
    }
    DoubleArrays.quickSortIndirect(places, start, 0, count);
    double best = 0;
    for (Work work : resources) {
      double sum = 0;
      for (int i = count - 1; i >= 0; i--) {
        sum += work.of(places[i]);
        double from = start[places[i]];
        best = Math.max(best, graph.forward ? work.end(from, sum) : from + work.span(sum));
      }
    }
    return best;
  }
}
