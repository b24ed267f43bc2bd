package myrmex.colony.bound;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * A node of the search tree: the tasks that are placed, and the pairs of a task and a machine that
 * are still open. Changes are taken back in the opposite order, with {@link #undoTo}.
 */
final class Node {
  static final int FREE = -1;

  /** For each machine, its open tasks and their times, in the first {@link #open} places. */
  final int[][] task;

  final long[][] time;
  final int[] open;

  /** Each task's machine, or {@link #FREE}. */
  final int[] machineOf;

  private final int[][] place;
  private final int[] options;
  private final long[] load;

  /** A machine that lost a pair, or the complement of a task that was placed. */
  private final IntArrayList changes = new IntArrayList();

  private long trial;

  Node(Instance instance) {
    int[] typeOf = instance.typeOfEachMachine();
    int tasks = instance.tasks();
    task = new int[typeOf.length][tasks];
    place = new int[typeOf.length][tasks];
    time = new long[typeOf.length][];
    open = new int[typeOf.length];
    load = new long[typeOf.length];
    machineOf = new int[tasks];
    options = new int[tasks];
    for (int machine = 0; machine < typeOf.length; machine++) {
      time[machine] = instance.time()[typeOf[machine]].clone();
      Arrays.setAll(task[machine], i -> i);
      Arrays.setAll(place[machine], i -> i);
    }
    Arrays.fill(open, tasks);
    Arrays.fill(machineOf, FREE);
    Arrays.fill(options, typeOf.length);
  }

  int machines() {
    return open.length;
  }

  int tasks() {
    return machineOf.length;
  }

  /** Goes back to the root, where the question is whether a schedule reaches this makespan. */
  void restart(long makespan) {
    undoTo(0);
    trial = makespan;
  }

  /** Asks for less. What the search has ruled out stays ruled out. */
  void lowerTrialTo(long makespan) {
    trial = Math.min(trial, makespan);
  }

  long trial() {
    return trial;
  }

  /** The time that the placed tasks leave on the machine. */
  long room(int machine) {
    return trial - load[machine];
  }

  boolean isOpen(int which, int machine) {
    return place[machine][which] < open[machine];
  }

  long timeOf(int which, int machine) {
    return time[machine][place[machine][which]];
  }

  /** Places a task by an open pair. False if the machine has no room for it. */
  boolean assign(int which, int machine) {
    for (int other = 0; other < open.length; other++) {
      if (isOpen(which, other)) {
        close(which, other);
      }
    }
    machineOf[which] = machine;
    load[machine] += timeOf(which, machine);
    changes.add(~which);
    return load[machine] <= trial;
  }

  /** Closes an open pair, and places the task if it has one left. False if that fails. */
  boolean forbid(int which, int machine) {
    close(which, machine);
    for (int other = 0; options[which] == 1; other++) {
      if (isOpen(which, other)) {
        return assign(which, other);
      }
    }
    return options[which] > 0;
  }

  private void close(int which, int machine) {
    int at = place[machine][which];
    int last = --open[machine];
    long its = time[machine][at];
    task[machine][at] = task[machine][last];
    time[machine][at] = time[machine][last];
    place[machine][task[machine][at]] = at;
    task[machine][last] = which;
    time[machine][last] = its;
    place[machine][which] = last;
    options[which]--;
    changes.add(machine);
  }

  int mark() {
    return changes.size();
  }

  void undoTo(int mark) {
    while (changes.size() > mark) {
      int change = changes.popInt();
      if (change >= 0) {
        options[task[change][open[change]++]]++;
      } else {
        load[machineOf[~change]] -= timeOf(~change, machineOf[~change]);
        machineOf[~change] = FREE;
      }
    }
  }
}
