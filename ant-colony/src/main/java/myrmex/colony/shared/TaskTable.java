package myrmex.colony.shared;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.colony.Indices;
import myrmex.colony.Problem;
import myrmex.colony.Requests;
import myrmex.colony.Workload;
import myrmex.gpu.shared.Crew;

/**
 * A workload in the ants' whole numbers. Tasks stand in the order of a {@link Crew}'s lists, and
 * the arrays are by place in that order.
 */
final class TaskTable implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The part of a task's worth that is its plain area, so that no resource is ever free. */
  private static final double AREA_PART = 0.5;

  // A task that is late or long is hard to place, and should not be the one left over. It gains so
  // much of its worth for a release time, and for a time, as long as the first makespan.
  private static final double RELEASE_PART = 1;
  private static final double LONG_PART = 0.3;

  /**
   * Likewise for a task that fits none of the fleet, so that large VMs leave small tasks to others.
   */
  private static final double CHOOSY_PART = 0.2;

  /** Beyond so many pairs of a task and a type, times are worked out when they are needed. */
  private static final long MOST_TIMES = 32_000_000;

  final Workload workload;

  /** The task at each place. */
  final int[] task;

  /** The first place of each list, and then the number of tasks. */
  final int[] lists;

  final int[] cpu;
  final int[] memory;
  final int[] release;
  final long[] worth;

  /** For each type; see {@link Crew#pace}. */
  final int[] pace;

  final int[] cpuPart;

  /** The VMs that open in time. */
  final int[] vms;

  /** Type by type, each task's ticks; empty if they are too many. */
  private final int[][] times;

  /** A power of two, so that whole times stay exact. */
  private final double tick;

  /** With {@code priced}, a task's worth follows the prices. */
  TaskTable(Programme programme, Valuation prices, boolean priced) {
    Span span = programme.span;
    Sizes sizes = programme.sizes;
    workload = span.workload;
    tick = Math.scalb(2.0, Math.getExponent(span.end)) / (Crew.LONGEST_HORIZON / 2);
    vms =
        IntStream.range(0, workload.machines())
            .filter(vm -> workload.opens(vm) <= span.end)
            .toArray();
    int listCount = Math.min(sizes.count(), Crew.MOST_LISTS);
    lists = new int[listCount + 1];
    task = new int[workload.tasks()];
    int place = 0;
    for (int size = 0; size < sizes.count(); size++) {
      int[] members = sizes.members[size];
      for (int i :
          Indices.sortedBy(
              members.length, i -> -sizes.work[members[i]] - workload.release(members[i]))) {
        task[place++] = members[i];
      }
      lists[Math.min(size + 1, listCount)] = place;
    }
    Requests requests = workload.requests();
    cpu =
        Arrays.stream(task)
            .map(t -> requests.takesWholeMachine(t) ? Crew.WHOLE : requests.cpu(t, 0))
            .toArray();
    memory =
        Arrays.stream(task)
            .map(t -> requests.takesWholeMachine(t) ? Crew.WHOLE : requests.memory(t, 0))
            .toArray();
    release = Arrays.stream(task).map(t -> ticks(workload.release(t))).toArray();

    int types = span.problem.types();
    times = new int[(long) types * task.length <= MOST_TIMES ? types : 0][task.length];
    for (int i = 0; i < task.length; i++) {
      for (int type = 0; type < times.length; type++) {
        times[type][i] = workOutTicks(i, type);
      }
    }
    worth = new long[task.length];
    double[] worths = new double[task.length];
    double[] paces = new double[types];
    double part = priced ? AREA_PART : 1;
    blend(new AreaPrices(programme).ofPlainArea(), part, worths, paces);
    blend(prices, 1 - part, worths, paces);
    double scale = Crew.FULL_PACE / Arrays.stream(paces).max().orElseThrow();
    pace = Arrays.stream(paces).mapToInt(own -> Math.max(1, (int) (own * scale))).toArray();
    for (int i = 0; i < worth.length; i++) {
      double needs = workload.release(task[i]) * RELEASE_PART + sizes.work[task[i]] * LONG_PART;
      double awkward =
          1 + CHOOSY_PART * barred(span, i) + needs / Math.max(span.end, Double.MIN_NORMAL);
      worth[i] = Math.min(Crew.HIGHEST_WORTH, (long) (awkward * worths[i] * scale / tick));
    }
    cpuPart =
        IntStream.range(0, types).map(type -> cpuPartOf(span, type, worths, paces[type])).toArray();
  }

  /** The share of the VMs that cannot run the task at this place. */
  private double barred(Span span, int place) {
    double barred = 0;
    for (int type = 0; type < pace.length; type++) {
      barred += ticksOn(place, type) == Crew.TOO_LONG ? span.machines[type] : 0;
    }
    return barred / vms.length;
  }

  /** Adds so much of a valuation, scaled so that all its tasks are worth 1. */
  private void blend(Valuation valuation, double part, double[] worths, double[] paces) {
    double total = Arrays.stream(valuation.worthOfTask).sum();
    if (total > 0) {
      Arrays.setAll(worths, i -> worths[i] + part * valuation.worthOfTask[task[i]] / total);
      Arrays.setAll(paces, type -> paces[type] + part * valuation.paceOfType[type] / total);
    }
  }

  /** The split of a VM's pace that best explains the worth of the first task of each list. */
  private int cpuPartOf(Span span, int type, double[] worths, double paceOfType) {
    Requests requests = workload.requests();
    double squares = 0;
    double products = 0;
    for (int list = 0; list < lists.length - 1; list++) {
      int first = task[lists[list]];
      double time = span.time(first, type);
      if (Double.isFinite(time) && time > 0) {
        double x = (double) requests.cpu(first, type) / requests.cpuOfType(type);
        double y = (double) requests.memory(first, type) / requests.memoryOfType(type);
        squares += (x - y) * (x - y);
        products += (x - y) * (worths[lists[list]] / time / paceOfType - y);
      }
    }
    return (int) (Crew.ONE * (squares > 0 ? Math.max(0, Math.min(1, products / squares)) : 0.5));
  }

  int tasks() {
    return task.length;
  }

  int listCount() {
    return lists.length - 1;
  }

  Problem problem() {
    return workload.problem();
  }

  /** Rounded down, so that what fits exactly fits in ticks too. */
  int ticks(double time) {
    return (int) Math.min(Crew.TOO_LONG, time / tick);
  }

  /** How long all VMs together take for so much worth, if they are full. */
  double timeOfFleetFor(double work) {
    return tick * work / Arrays.stream(vms).mapToDouble(vm -> pace[problem().typeOf(vm)]).sum();
  }

  /** The time of the task at this place. */
  int ticksOn(int place, int type) {
    return times.length > 0 ? times[type][place] : workOutTicks(place, type);
  }

  private int workOutTicks(int place, int type) {
    return Math.max(1, ticks(problem().timeOnType(task[place], type)));
  }
}
