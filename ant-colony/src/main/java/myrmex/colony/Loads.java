package myrmex.colony;

import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;

/** A schedule that grows task by task, and knows which machine of each type is free first. */
final class Loads {
  private final Problem problem;
  private final double[] load;
  private final IntHeapPriorityQueue[] freeFirst;
  private final int[] machineOf;

  Loads(Problem problem) {
    this.problem = problem;
    this.load = new double[problem.machines()];
    this.machineOf = new int[problem.tasks()];
    this.freeFirst = new IntHeapPriorityQueue[problem.types()];
    Arrays.fill(machineOf, -1);
    Arrays.setAll(
        freeFirst,
        type -> new IntHeapPriorityQueue(problem.machinesOf(type).clone(), this::compare));
  }

  private int compare(int machine, int other) {
    int byLoad = Double.compare(load[machine], load[other]);
    return byLoad != 0 ? byLoad : Integer.compare(machine, other);
  }

  boolean isPlaced(int task) {
    return machineOf[task] >= 0;
  }

  /** When the task would finish on the type's first free machine. */
  double completion(int task, int type) {
    return load[freeFirst[type].firstInt()] + problem.timeOnType(task, type);
  }

  /** Puts the task on the type's first free machine. */
  void place(int task, int type) {
    int machine = freeFirst[type].firstInt();
    machineOf[task] = machine;
    load[machine] += problem.timeOnType(task, type);
    freeFirst[type].changed();
  }

  Schedule schedule() {
    return Schedule.evaluate(problem, machineOf);
  }
}
