package myrmex.colony.rental;

import java.io.Serializable;
import java.util.Arrays;
import myrmex.colony.Bill;
import myrmex.colony.Indices;
import myrmex.colony.Problem;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.colony.deadline.Deadlines;

/**
 * A workload with its deadline and billing period, and the window that these leave each task.
 *
 * @param period 0 where a VM is paid only while it works
 * @param rush the span that a bound is about; as a rule, all the time up to the deadline
 * @param head the earliest start of each task, if all run on their fastest types
 * @param tail likewise, the time from its end to the end of its last descendant
 * @param shortest its time on its fastest type
 * @param machinesOf for each type, the machines that ever open, earliest first
 */
record Terms(
    Workload workload,
    double deadline,
    double period,
    Rush rush,
    double[] head,
    double[] tail,
    double[] shortest,
    int[][] machinesOf)
    implements Serializable {
  /** A share that covers the rounding errors of a sum of a million times. */
  static final double ROUNDING = 1e-9;

  static Terms of(Workload workload, double deadline, double period) {
    Problem problem = workload.problem();
    int[][] machinesOf = new int[problem.types()][];
    for (int type = 0; type < machinesOf.length; type++) {
      int[] all = problem.machinesOf(type);
      machinesOf[type] =
          Arrays.stream(Indices.sortedBy(all.length, i -> workload.opens(all[i])))
              .map(i -> all[i])
              .filter(machine -> Double.isFinite(workload.opens(machine)))
              .toArray();
    }
    double[] shortest = new double[workload.tasks()];
    Arrays.setAll(shortest, task -> problem.timeOnType(task, problem.fastestType(task)));
    double[] head = new double[shortest.length];
    double[] tail = new double[shortest.length];
    int[] order = workload.order();
    for (int task : order) {
      head[task] = workload.release(task);
      for (int parent : workload.parents(task)) {
        head[task] = Math.max(head[task], head[parent] + shortest[parent]);
      }
    }
    for (int i = order.length - 1; i >= 0; i--) {
      for (int child : workload.children(order[i])) {
        tail[order[i]] = Math.max(tail[order[i]], shortest[child] + tail[child]);
      }
    }
    return new Terms(
        workload, deadline, period, new Rush(0, deadline), head, tail, shortest, machinesOf);
  }

  Terms within(double otherDeadline) {
    return new Terms(
        workload,
        otherDeadline,
        period,
        new Rush(0, otherDeadline),
        head,
        tail,
        shortest,
        machinesOf);
  }

  Terms during(Rush part) {
    return new Terms(workload, deadline, period, part, head, tail, shortest, machinesOf);
  }

  Problem problem() {
    return workload.problem();
  }

  int tasks() {
    return head.length;
  }

  int types() {
    return machinesOf.length;
  }

  int quota(int type) {
    return machinesOf[type].length;
  }

  /** False only if no timeline that meets the deadline has the task on this type. */
  boolean allows(int task, int type) {
    return quota(type) > 0
        && head[task] + problem().timeOnType(task, type) + tail[task] <= deadline * (1 + ROUNDING);
  }

  /** No timeline is shorter. */
  double criticalPath() {
    double longest = 0;
    for (int task = 0; task < tasks(); task++) {
      longest = Math.max(longest, head[task] + shortest[task]);
    }
    return longest;
  }

  /** What a VM costs if it works throughout this span. */
  double rent(int type, double span) {
    return problem().priceOfType(type) * (period == 0 ? span : Bill.paidFor(span, period));
  }

  boolean isLate(double end) {
    return Deadlines.isLate(end, deadline);
  }

  /** Whether tasks are independent and VMs open at 0, so that each can be planned on its own. */
  boolean isBag() {
    return !workload.hasDependencies()
        && Arrays.stream(machinesOf).allMatch(machines -> machines.length > 0)
        && Arrays.stream(machinesOf).flatMapToInt(Arrays::stream).allMatch(this::opensAtOnce);
  }

  private boolean opensAtOnce(int machine) {
    return workload.opens(machine) == 0;
  }

  Plan priced(Timeline timeline) {
    return new Plan(
        timeline, timeline.makespan(workload), Bill.of(workload, timeline, period).total());
  }

  /** The plan's cost; infinite if it is late. */
  double value(Plan plan) {
    return isLate(plan.makespan()) ? Double.POSITIVE_INFINITY : plan.cost();
  }

  /** The cheaper plan that is on time, or else the shorter; the first if they are equal. */
  Plan better(Plan first, Plan second) {
    double one = value(first);
    double other = value(second);
    return other < one || (other == one && second.makespan() < first.makespan()) ? second : first;
  }
}
