package myrmex.colony;

import java.util.List;
import myrmex.core.BadInputException;
import myrmex.core.Fleet;
import org.jspecify.annotations.Nullable;

/**
 * Tasks to be shared among machines that each run one task at a time. Machines that take the same
 * time for every task form a type, and all work here is per type, never per machine.
 */
public abstract sealed class Problem permits MatrixProblem, FleetProblem {
  /** The longest time that a task may have. Sums and products of such times stay finite. */
  public static final double LONGEST_TIME = 1e100;

  private final int tasks;
  private final int[] typeOf;
  private final int[][] machinesOf;

  Problem(int tasks, int[] typeOf) {
    if (tasks == 0 || typeOf.length == 0) {
      throw new BadInputException(
          "there are %d tasks and %d machines; a schedule needs at least one of each."
              .formatted(tasks, typeOf.length));
    }
    this.tasks = tasks;
    this.typeOf = typeOf;
    this.machinesOf = Groups.members(typeOf);
  }

  /** The problem in which task {@code i} takes {@code times[i][j]} on machine {@code j}. */
  public static Problem ofMatrix(double[][] times) {
    return MatrixProblem.copyOf(times);
  }

  /**
   * The problem in which a task takes its duration divided by its VM's speed, and fits only a VM
   * with enough CPU and memory.
   */
  public static Problem ofFleet(Fleet fleet, List<? extends Task> tasks) {
    return new FleetProblem(fleet, tasks);
  }

  public final int tasks() {
    return tasks;
  }

  public final int machines() {
    return typeOf.length;
  }

  /** How long the task takes on the machine: infinite if it does not fit there. */
  public final double time(int task, int machine) {
    return timeOnType(task, typeOf[machine]);
  }

  final int types() {
    return machinesOf.length;
  }

  final int typeOf(int machine) {
    return typeOf[machine];
  }

  final int[] machinesOf(int type) {
    return machinesOf[type];
  }

  final int[] typeOfEachMachine() {
    return typeOf;
  }

  /** The type on which the task is quickest; the first, if several are. */
  final int fastestType(int task) {
    int fastest = 0;
    for (int type = 1; type < types(); type++) {
      if (timeOnType(task, type) < timeOnType(task, fastest)) {
        fastest = type;
      }
    }
    return fastest;
  }

  abstract double timeOnType(int task, int type);

  /**
   * For each type, the tasks by rising time and then by number. Those that do not fit lie anywhere.
   */
  abstract int[][] shortestFirst();

  /**
   * A problem with the same fractional optimum as this one has without its times above {@code cap},
   * and as few rows as can be had cheaply.
   */
  abstract Relaxation relax(double cap);

  /** A number for each machine's rack, -1 where it has none; null if no machine has one. */
  abstract int @Nullable [] racks();
}
