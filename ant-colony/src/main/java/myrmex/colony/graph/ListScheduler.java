package myrmex.colony.graph;

import static myrmex.colony.graph.TaskGraph.later;

import java.util.Arrays;
import java.util.concurrent.CancellationException;
import myrmex.colony.timeline.Profile;
import org.jspecify.annotations.Nullable;

/** Places tasks one by one, each in the first gap that holds it. One thread may use it again. */
final class ListScheduler {
  /** In place of the machine of a task that may go anywhere. */
  static final int FREE = -1;

  /** About how many machines a whole pass may try, and how many of their steps it may scan. */
  private static final double MOST_TRIALS = 2e7;

  private static final double MOST_SCANNED = 4e8;

  /** What a task's place costs besides its finish time, in units of time. */
  interface Surcharge {
    Surcharge NONE = (task, machine, time) -> 0;

    /** Called before the machines are tried for a task, whose sources all have theirs. */
    default void turnTo(int task, int[] machineOf) {}

    double of(int task, int machine, double time);
  }

  private final Machines machines;
  private final Profile[] profiles;

  /** For each group, the place from which all its machines are empty. */
  private final int[] used;

  private final int width;
  private final int lookBack;
  private TaskGraph graph;
  private int[] machineOf = {};
  private double[] start = {};
  private double[] end = {};
  private long trials;
  private long paidTrials;
  private @Nullable Allowance allowance;

  private int chosen;
  private double chosenStart;
  private double chosenScore;

  ListScheduler(TaskGraph graph) {
    this.graph = graph;
    machines = graph.machines;
    profiles = graph.emptyProfiles();
    used = new int[machines.groups()];
    width = (int) Math.max(64, MOST_TRIALS / graph.tasks / machines.groups());
    double tried = Math.min(machines.count, (double) width * machines.groups());
    lookBack = (int) Math.max(32, MOST_SCANNED / graph.tasks / tried);
  }

  /** From now on, plans are paid for from this. One that it has no time for is cancelled. */
  void chargeTo(Allowance payer) {
    allowance = payer;
  }

  /** Puts each task of the list where its finish time and its surcharge add up to the least. */
  Plan schedule(TaskGraph direction, int[] list, Surcharge surcharge) {
    int[] none = new int[list.length];
    Arrays.fill(none, FREE);
    return schedule(direction, list, none, surcharge);
  }

  /** Likewise, where each task that is not {@link #FREE} stays on its given machine. */
  Plan schedule(TaskGraph direction, int[] list, int[] given, Surcharge surcharge) {
    clear(direction);
    for (int task : list) {
      if (given[task] == FREE) {
        choose(task, surcharge);
      } else {
        chosen = given[task];
        double ready = graph.ready(task, chosen, machineOf, end);
        chosenStart = earliest(task, chosen, ready, Double.POSITIVE_INFINITY);
      }
      placeChosen(task);
    }
    return plan();
  }

  /** Starts each task of the list as early as it can on its given machine. */
  Plan justify(TaskGraph direction, int[] list, int[] given) {
    return schedule(direction, list, given, Surcharge.NONE);
  }

  /** The plan itself if it runs forward; else its mirror image, with every task moved up. */
  Plan forward(Plan plan) {
    return plan.graph.forward ? plan : turn(plan);
  }

  /** The plan in the other direction, with every task on the same machine. */
  Plan turn(Plan plan) {
    return justify(plan.graph.reversed, plan.lastFirst(), plan.machineOf);
  }

  void clear(TaskGraph direction) {
    graph = direction;
    for (Profile profile : profiles) {
      profile.clear();
    }
    Arrays.fill(used, 0);
    trials = 0;
    paidTrials = -profiles.length;
    machineOf = new int[graph.tasks];
    start = new double[graph.tasks];
    end = new double[graph.tasks];
  }

  Plan plan() {
    return new Plan(graph, machineOf, start);
  }

  /**
   * Finds the task's best place, and returns its score. Only the machine of the source whose data
   * comes last can be ready sooner than the rest of its group. So while a group has an empty
   * machine, only that one and those of the sources are tried.
   */
  double choose(int task, Surcharge surcharge) {
    surcharge.turnTo(task, machineOf);
    chosen = -1;
    chosenScore = Double.POSITIVE_INFINITY;
    double bandwidth = Double.NaN;
    double arrival = 0;
    int lastSender = -1;
    for (int group = 0; group < used.length; group++) {
      int[] members = machines.members[group];
      double time = graph.time(task, members[0]);
      if (time == Double.POSITIVE_INFINITY) {
        continue;
      }
      if (machines.bandwidth[members[0]] != bandwidth) {
        bandwidth = machines.bandwidth[members[0]];
        arrival = graph.release[task];
        lastSender = -1;
        for (int edge = graph.firstEdge[task]; edge < graph.firstEdge[task + 1]; edge++) {
          int from = machineOf[graph.source[edge]];
          double arrives = end[graph.source[edge]] + graph.remote(edge, from, members[0]);
          if (arrives > arrival) {
            arrival = arrives;
            lastSender = from;
          }
        }
        trials += (graph.firstEdge[task + 1] - graph.firstEdge[task]) / 4;
      }
      if (lastSender >= 0 && machines.group[lastSender] == group) {
        consider(task, lastSender, time, graph.ready(task, lastSender, machineOf, end), surcharge);
      }
      double ready = later(arrival, graph.opens[members[0]]);
      int inUse = used[group];
      int tried = inUse == members.length || inUse <= 8 ? Math.min(inUse, width) : 0;
      int first = tried == inUse ? 0 : (int) (trials % inUse);
      for (int i = 0; i < tried; i++) {
        int machine = members[first + i < inUse ? first + i : first + i - inUse];
        if (machine != lastSender) {
          consider(task, machine, time, ready, surcharge);
        }
      }
      if (inUse < members.length) {
        consider(task, members[inUse], time, ready, surcharge);
      }
    }
    return chosenScore;
  }

  private void consider(int task, int machine, double time, double ready, Surcharge surcharge) {
    double extra = graph.reversed.opens[machine] + surcharge.of(task, machine, time);
    if (chosen >= 0 && ready + time + extra >= chosenScore) {
      trials++;
      return;
    }
    double at = earliest(task, machine, ready, chosenScore - time - extra);
    if (chosen < 0 || (at + time + extra < chosenScore && at <= chosenScore - time - extra)) {
      chosen = machine;
      chosenStart = at;
      chosenScore = at + time + extra;
    }
  }

  private double earliest(int task, int machine, double ready, double latest) {
    trials++;
    Profile profile = profiles[machine];
    return graph.earliest(
        profile, task, machine, later(ready, profile.lastStepsFrom(lookBack)), latest);
  }

  /** Puts the task where {@link #choose} has just found room for it. */
  void placeChosen(int task) {
    int group = machines.group[chosen];
    used[group] = Math.max(used[group], machines.placeInGroup[chosen] + 1);
    machineOf[task] = chosen;
    start[task] = chosenStart;
    end[task] = chosenStart + graph.time(task, chosen);
    graph.hold(profiles[chosen], task, chosen, chosenStart, end[task]);
    if (allowance != null) {
      allowance.spend(2 + (trials - paidTrials) / 4);
      paidTrials = trials;
      if (allowance.isLate()) {
        throw new CancellationException("the round is over");
      }
    }
  }
}
