package myrmex.colony.heuristic;

import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;

/** A schedule that grows task by task, and knows which machine of each type is free first. */
public final class PartialSchedule {
  private final Problem problem;
  private final double[] load;
  private final IntHeapPriorityQueue[] freeFirst;
  private final int[] machineOf;

  public PartialSchedule(Problem problem) {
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

  int freeFirst(int type) {
    return freeFirst[type].firstInt();
  }

  /** When the type's first free machine is free. */
  double freeAt(int type) {
    return load[freeFirst[type].firstInt()];
  }

  /** When the task would finish on the type's first free machine. */
  public double completion(int task, int type) {
    return freeAt(type) + problem.timeOnType(task, type);
  }

  /** When the task would finish soonest if the first free machine of this type were taken. */
  double secondCompletion(int task, int taken) {
    int first = freeFirst[taken].dequeueInt();
    double second = Double.POSITIVE_INFINITY;
    for (int type = 0; type < freeFirst.length; type++) {
      second = freeFirst[type].isEmpty() ? second : Math.min(second, completion(task, type));
    }
    freeFirst[taken].enqueue(first);
    return second;
  }

  /** The type on which the task would finish soonest; the first, if several would. */
  public int soonestType(int task) {
    int soonest = 0;
    for (int type = 1; type < freeFirst.length; type++) {
      soonest = completion(task, type) < completion(task, soonest) ? type : soonest;
    }
    return soonest;
  }

  /** Puts the task on the type's first free machine. */
  public void place(int task, int type) {
    int machine = freeFirst[type].firstInt();
    machineOf[task] = machine;
    load[machine] += problem.timeOnType(task, type);
    freeFirst[type].changed();
  }

  public Schedule schedule() {
    return Schedule.evaluate(problem, machineOf);
  }
}
