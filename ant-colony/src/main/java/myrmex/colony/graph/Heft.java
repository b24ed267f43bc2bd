package myrmex.colony.graph;

import myrmex.colony.Timeline;
import myrmex.colony.Workload;

/**
 * HEFT with insertion (Topcuoglu, Hariri and Wu, 2002). Tasks go by falling upward rank, each to
 * the machine and the gap in which it ends first.
 */
public final class Heft {
  private Heft() {}

  /** HEFT's timeline. It honours requests, release times and the machines' opening times. */
  public static Timeline of(Workload workload) {
    TaskGraph graph = new TaskGraph(workload);
    return plan(graph, new ListScheduler(graph)).timeline();
  }

  static Plan plan(TaskGraph graph, ListScheduler scheduler) {
    double[] rank = ranks(graph, meanTimes(graph), Machines.meanTimePerByte(graph.workload));
    // With 24 bits, ranks that differ only by rounding are equal, and keep the order of the graph.
    for (int task = 0; task < rank.length; task++) {
      rank[task] =
          Double.longBitsToDouble((Double.doubleToLongBits(rank[task]) + (1L << 28)) & -(1L << 29));
    }
    return scheduler.schedule(graph, Plan.sorted(graph, rank, -1), ListScheduler.Surcharge.NONE);
  }

  /** Each task's mean time on the machines that it fits. */
  static double[] meanTimes(TaskGraph graph) {
    Machines machines = graph.machines;
    double[] mean = new double[graph.tasks];
    for (int task = 0; task < mean.length; task++) {
      double count = 0;
      for (int group = 0; group < machines.groups(); group++) {
        double time = graph.time(task, machines.members[group][0]);
        if (time < Double.POSITIVE_INFINITY) {
          mean[task] += time * machines.size[group];
          count += machines.size[group];
        }
      }
      mean[task] /= count;
    }
    return mean;
  }

  /** Rank = weight + max over the tasks that follow of (transfer time + rank). */
  static double[] ranks(TaskGraph graph, double[] weight, double timePerByte) {
    double[] rank = graph.reversed.release.clone();
    for (int task : graph.reversed.order) {
      rank[task] += weight[task];
      for (int edge = graph.firstEdge[task]; edge < graph.firstEdge[task + 1]; edge++) {
        int source = graph.source[edge];
        rank[source] = Math.max(rank[source], rank[task] + graph.data(edge) * timePerByte);
      }
    }
    return rank;
  }
}
