package myrmex.colony.punctual;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.SplittableRandom;
import myrmex.colony.Workload;
import myrmex.colony.deadline.Deadlines;

/**
 * One trial on a {@link Draft}: some machines are emptied, and their tasks go back in the order of
 * the times that they aim at. A task that no longer fits its machine looks for a gap on another.
 */
final class Repacking {
  /** How soon a task may start. */
  enum Earliest {
    AT_ITS_AIM,
    AFTER_THE_LAST,
    IN_ANY_GAP
  }

  /** A trial is given up when more tasks than this need another machine. */
  private static final int MOST_HOMELESS = 24;

  private static final int MOST_MACHINES_TRIED = 256;

  private final Workload workload;
  private final Draft draft;
  private final SplittableRandom random;
  private final IntArrayList tasks = new IntArrayList();
  private final IntArrayList homeless = new IntArrayList();
  private final int[] machineOf;
  private final double[] aim;

  /** The end that a task must keep: its deadline if it meets that now. */
  private final double[] due;

  /** Parents have lower numbers. */
  private final int[] rank;

  /** The last start on each machine. */
  private final double[] clock;

  Repacking(Workload workload, Draft draft, SplittableRandom random) {
    this.workload = workload;
    this.draft = draft;
    this.random = random;
    machineOf = new int[workload.tasks()];
    aim = new double[workload.tasks()];
    due = new double[workload.tasks()];
    rank = new int[workload.tasks()];
    int[] order = workload.order();
    for (int place = 0; place < order.length; place++) {
      rank[order[place]] = place;
    }
    clock = new double[workload.machines()];
  }

  /** Empties a machine, and returns its tasks. Each aims at its present place. */
  int[] open(int machine) {
    int[] own = draft.clear(machine);
    clock[machine] = 0;
    for (int task : own) {
      add(task);
    }
    return own;
  }

  /** Takes one task off a machine that stays as it is otherwise. */
  void lift(int task) {
    draft.lift(task);
    add(task);
  }

  private void add(int task) {
    tasks.add(task);
    aim(task, draft.machineOf(task), draft.start(task));
    due[task] =
        Deadlines.latest(
            draft.isLate(task) ? Double.POSITIVE_INFINITY : workload.problem().deadline(task));
  }

  /** The machine must be open. */
  void aim(int task, int machine, double at) {
    machineOf[task] = machine;
    aim[task] = at;
  }

  /** Puts the tasks back, and tells whether the draft kept that. */
  boolean close(Earliest earliest) {
    IntArrays.mergeSort(
        tasks.elements(),
        0,
        tasks.size(),
        (a, b) ->
            aim[a] == aim[b] ? Integer.compare(rank[a], rank[b]) : Double.compare(aim[a], aim[b]));
    homeless.clear();
    for (int i = 0; i < tasks.size() && homeless.size() <= MOST_HOMELESS; i++) {
      int task = tasks.getInt(i);
      int machine = machineOf[task];
      double until = Math.min(due[task], draft.freeUntil(machine));
      double at =
          switch (earliest) {
            case AT_ITS_AIM -> draft.gap(task, machine, aim[task], until);
            case AFTER_THE_LAST ->
                draft.gap(task, machine, Math.min(aim[task], clock[machine]), until);
            case IN_ANY_GAP -> draft.anyGap(task, machine, until);
          };
      if (Double.isFinite(at)) {
        draft.put(task, machine, at);
        clock[machine] = at;
      } else {
        homeless.add(task);
      }
    }
    tasks.clear();
    boolean placed = homeless.size() <= MOST_HOMELESS;
    for (int i = 0; i < homeless.size() && placed; i++) {
      int task = homeless.getInt(i);
      placed =
          rehome(task, due[task])
              || (Double.isFinite(due[task]) && rehome(task, Double.POSITIVE_INFINITY));
    }
    return placed ? draft.keepIfBetter() : draft.giveUp();
  }

  /**
   * Puts a task that is off its machine into the first gap that is found, its own machine's first.
   */
  boolean rehome(int task, double until) {
    int machines = workload.machines();
    int first = random.nextInt(machines);
    for (int tried = -1; tried < Math.min(machines, MOST_MACHINES_TRIED); tried++) {
      int machine = tried < 0 ? draft.machineOf(task) : (first + tried) % machines;
      double at = draft.anyGap(task, machine, until);
      if (Double.isFinite(at)) {
        draft.put(task, machine, at);
        return true;
      }
    }
    return false;
  }
}
