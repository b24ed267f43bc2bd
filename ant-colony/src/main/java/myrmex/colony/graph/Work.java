package myrmex.colony.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import myrmex.colony.Indices;
import myrmex.colony.Relaxation;
import myrmex.colony.lp.MachinePrices;

/**
 * The tasks' use of one resource, CPU or memory, in a measure that is the same on every machine.
 * Each machine has a price. A task's work is the least, over the machines, of price × time × the
 * share that it holds, and a machine does no more than its price of work in a unit of time.
 */
final class Work {
  /** The prices are found for a sample of this many pairs of a task and a group. */
  private static final int SAMPLE = 2000;

  private final TaskGraph graph;
  private final boolean memory;
  private final double known;
  private final double[] price;
  private final double[] ofTask;
  private final int[] byOpening;
  private final double capacity;
  private final double lastOpening;

  private Work(TaskGraph graph, boolean memory, double known) {
    this.graph = graph;
    this.memory = memory;
    this.known = known;
    int[][] members = graph.machines.members;
    price = members.length == 1 ? new double[] {1} : prices();
    ofTask = new double[graph.tasks];
    Arrays.fill(ofTask, Double.POSITIVE_INFINITY);
    double sum = 0;
    for (int group = 0; group < members.length; group++) {
      sum += price[group] * members[group].length;
      for (int task = 0; task < ofTask.length; task++) {
        double load = load(task, members[group][0]);
        if (load < Double.POSITIVE_INFINITY) {
          ofTask[task] = Math.min(ofTask[task], price[group] * load);
        }
      }
    }
    capacity = sum;
    byOpening = Indices.sortedBy(members.length, group -> graph.opens[members[group][0]]);
    lastOpening = graph.opens[members[byOpening[members.length - 1]][0]];
  }

  /** One for each resource that can be scarce, in schedules no longer than a known one. */
  static List<Work> of(TaskGraph graph, double known) {
    return graph.shares
        ? List.of(new Work(graph, false, known), new Work(graph, true, known))
        : List.of(new Work(graph, false, known));
  }

  /** The task's time on the machine, times the share of this resource that it holds. */
  double load(int task, int machine) {
    double time = graph.time(task, machine);
    if (time > known) {
      return Double.POSITIVE_INFINITY;
    }
    if (!graph.shares) {
      return time;
    }
    int type = graph.machines.type[machine];
    return memory
        ? time * graph.requests.memory(task, type) / graph.requests.memoryOfType(type)
        : time * graph.requests.cpu(task, type) / graph.requests.cpuOfType(type);
  }

  /** Tasks whose loads are in proportion make one row, as all of a fleet's that fit alike do. */
  private double[] prices() {
    int[][] members = graph.machines.members;
    Map<Long, double[]> merged = new LinkedHashMap<>();
    int stride = (int) (1 + (long) graph.tasks * members.length / TaskGraph.MOST_TIMES);
    double[] loads = new double[members.length];
    for (int task = 0; task < graph.tasks; task += stride) {
      double least = Double.POSITIVE_INFINITY;
      for (int group = 0; group < loads.length; group++) {
        loads[group] = load(task, members[group][0]);
        least = Math.min(least, loads[group]);
      }
      long shape = 0;
      for (double load : loads) {
        shape = shape * 0x9E3779B97F4A7C15L + Float.floatToIntBits((float) (load / least));
      }
      if (least > 0) {
        double[] row = merged.computeIfAbsent(shape, unused -> new double[loads.length]);
        Arrays.setAll(row, group -> row[group] + loads[group]);
      }
    }
    List<double[]> rows = new ArrayList<>(merged.values());
    if (rows.isEmpty()) {
      Arrays.fill(loads, 1);
      return loads;
    }
    int every = 1 + rows.size() / Math.max(16, SAMPLE / members.length);
    return MachinePrices.ofEachType(
        new Relaxation(
            (rows.size() + every - 1) / every,
            Arrays.stream(members).mapToInt(group -> group.length).toArray(),
            (row, group) -> rows.get(row * every)[group]));
  }

  double of(int task) {
    return ofTask[task];
  }

  /** The first time by which the machines can have done so much work, all of it after a time. */
  double end(double from, double work) {
    if (from >= lastOpening) {
      return from + work / capacity;
    }
    double now = from;
    double left = work;
    double open = 0;
    for (int group : byOpening) {
      int[] members = graph.machines.members[group];
      double opens = Math.max(from, graph.opens[members[0]]);
      if (open * (opens - now) >= left) {
        break;
      }
      left -= open * (opens - now);
      now = opens;
      open += price[group] * members.length;
    }
    return open == 0 ? now : now + left / open;
  }

  /** How long so much work takes with every machine open. */
  double span(double work) {
    return work / capacity;
  }
}
