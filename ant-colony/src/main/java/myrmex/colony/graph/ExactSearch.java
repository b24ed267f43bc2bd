package myrmex.colony.graph;

import java.util.Arrays;
import myrmex.colony.Indices;

/**
 * Branch and bound for small graphs. It first gives every task a machine, longest task first, and
 * then orders the tasks as Giffler and Thompson do: the next task is one of those that compete on
 * the machine where a task could end soonest.
 */
final class ExactSearch {
  static final int MOST_TASKS = 40;

  private final TaskGraph graph;
  private final Rounding rounding;
  private final PartialPlan partial;
  private final int[] longestFirst;

  /** For each place of that list, whether its task is interchangeable with the one before. */
  private final boolean[] twin;

  private final int[] used;
  private final int nodeSteps;
  private Plan best;
  private final Allowance allowance;
  private boolean gaveUp;

  /**
   * What a try has found.
   *
   * @param best the known plan, unless there is a shorter one
   * @param optimal whether the search was complete
   */
  record Outcome(Plan best, boolean optimal) {}

  private ExactSearch(Plan known, Rounding rounding, Allowance allowance) {
    graph = known.graph;
    this.rounding = rounding;
    this.allowance = allowance;
    best = known;
    partial = new PartialPlan(graph);
    double[] weight = Heft.meanTimes(graph);
    double timePerByte = Machines.meanTimePerByte(graph.workload);
    double[] down = Heft.ranks(graph, weight, timePerByte);
    double[] up = Heft.ranks(graph.reversed, weight, timePerByte);
    longestFirst = Indices.sortedBy(graph.tasks, task -> -down[task] - up[task]);
    twin = new boolean[graph.tasks];
    for (int place = 1; place < twin.length; place++) {
      twin[place] = areTwins(longestFirst[place - 1], longestFirst[place]);
    }
    used = new int[graph.machines.groups()];
    nodeSteps = 1 + (3 * graph.tasks + graph.edges()) / 8;
  }

  static Outcome run(Plan known, Rounding rounding, Allowance allowance) {
    ExactSearch search = new ExactSearch(known, rounding, allowance);
    search.assign(0);
    return new Outcome(search.best, !search.gaveUp);
  }

  private boolean areTwins(int one, int other) {
    boolean same =
        graph.release[one] == graph.release[other]
            && haveSameEdges(graph, one, other)
            && haveSameEdges(graph.reversed, one, other);
    for (int[] group : graph.machines.members) {
      int type = graph.machines.type[group[0]];
      same &=
          graph.time(one, group[0]) == graph.time(other, group[0])
              && graph.requests.cpu(one, type) == graph.requests.cpu(other, type)
              && graph.requests.memory(one, type) == graph.requests.memory(other, type);
    }
    return same;
  }

  private static boolean haveSameEdges(TaskGraph side, int one, int other) {
    int[] first = side.firstEdge;
    boolean same = first[one + 1] - first[one] == first[other + 1] - first[other];
    for (int i = 0; same && i < first[one + 1] - first[one]; i++) {
      same =
          side.source[first[one] + i] == side.source[first[other] + i]
              && side.data(first[one] + i) == side.data(first[other] + i);
    }
    return same;
  }

  /** Whether the search ends at this node: no shorter plan lies below it, or no steps are left. */
  private boolean isDeadEnd() {
    allowance.spend(nodeSteps);
    gaveUp |= allowance.isUsedUp();
    return gaveUp || rounding.meets(best.makespan, rounding.proven(partial.bound()));
  }

  /**
   * Of a group's empty machines only the first is tried, and twins take machines in rising order.
   */
  private void assign(int place) {
    if (isDeadEnd()) {
      return;
    }
    if (place == graph.tasks) {
      sequence(0);
      return;
    }
    int task = longestFirst[place];
    int lowest = twin[place] ? partial.machineOf[longestFirst[place - 1]] : 0;
    for (int group = 0; group < used.length && !gaveUp; group++) {
      int[] members = graph.machines.members[group];
      int inUse = used[group];
      for (int i = 0; i <= inUse && i < members.length; i++) {
        if (members[i] >= lowest && graph.time(task, members[i]) < best.makespan) {
          used[group] = Math.max(inUse, i + 1);
          partial.machineOf[task] = members[i];
          assign(place + 1);
        }
      }
      used[group] = inUse;
    }
    partial.machineOf[task] = PartialPlan.NONE;
  }

  /** A machine's tasks are placed by rising start, and those that start together by number. */
  private void sequence(int placed) {
    if (placed == graph.tasks) {
      Plan plan = new Plan(graph, partial.machineOf.clone(), partial.start.clone());
      best = plan.makespan < best.makespan ? plan : best;
      return;
    }
    double[] earliest = new double[graph.tasks];
    Arrays.setAll(earliest, partial::earliest);
    int soonest = -1;
    double soonestEnd = Double.POSITIVE_INFINITY;
    for (int task = 0; task < graph.tasks; task++) {
      double end = earliest[task] + graph.time(task, partial.machineOf[task]);
      if (end == earliest[task] && end < Double.POSITIVE_INFINITY) {
        // A task that takes no time is in the way of none.
        branch(task, earliest[task], placed);
        return;
      }
      if (end < soonestEnd) {
        soonest = task;
        soonestEnd = end;
      }
    }
    int machine = partial.machineOf[soonest];
    for (int task : longestFirst) {
      if (partial.machineOf[task] == machine
          && earliest[task] < soonestEnd
          && partial.comesNext(task, earliest[task])) {
        branch(task, earliest[task], placed);
      }
    }
  }

  private void branch(int task, double at, int placed) {
    int previous = partial.place(task, at);
    if (!isDeadEnd()) {
      sequence(placed + 1);
    }
    partial.remove(task, previous);
  }
}
