package myrmex.colony;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.core.Fleet;
import org.jspecify.annotations.Nullable;

/**
 * Tasks to be shared among machines that each run one task at a time. Machines that take the same
 * time for every task, at one price, form a type, and all work here is per type, never per machine.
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
    this.machinesOf = Groups.members(typeOf, Arrays.stream(typeOf).max().orElseThrow() + 1);
  }

  /** The problem in which task {@code i} takes {@code times[i][j]} on machine {@code j}. */
  public static Problem ofMatrix(double[][] times) {
    double[] prices = new double[times.length == 0 ? 0 : times[0].length];
    Arrays.fill(prices, 1);
    return ofMatrix(times, prices);
  }

  /** Likewise, where a unit of time on machine {@code j} costs {@code prices[j]} and not 1. */
  public static Problem ofMatrix(double[][] times, double[] prices) {
    return MatrixProblem.copyOf(times, prices.clone());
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

  /** What a unit of the machine's time costs while it works. In a fleet, that unit is a second. */
  public final double price(int machine) {
    return priceOfType(typeOf[machine]);
  }

  /** When the task should have ended; infinite if it has no deadline. */
  public abstract double deadline(int task);

  abstract double priceOfType(int type);

  final double[] priceOfEachType() {
    return IntStream.range(0, types()).mapToDouble(this::priceOfType).toArray();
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

  /** Whether every time up to {@code cap} is a whole number, and so every load. */
  final boolean hasWholeTimes(double cap) {
    for (int task = 0; task < tasks; task++) {
      for (int type = 0; type < types(); type++) {
        double time = timeOnType(task, type);
        if (time <= cap && time != Math.rint(time)) {
          return false;
        }
      }
    }
    return true;
  }

  abstract double timeOnType(int task, int type);

  /**
   * For each type, the tasks by rising time and then by number. Those that do not fit lie anywhere.
   */
  int[][] shortestFirst() {
    return IntStream.range(0, types())
        .mapToObj(type -> Order.rising(tasks, task -> timeOnType(task, type)))
        .toArray(int[][]::new);
  }

  /**
   * A problem with the same fractional optimum as this one has without its times above {@code cap},
   * and as few rows as can be had cheaply.
   */
  Relaxation relax(double cap) {
    return Relaxation.of(
        this,
        tasks,
        (task, type) -> {
          double time = timeOnType(task, type);
          return time <= cap ? time : Double.POSITIVE_INFINITY;
        });
  }

  /** A number for each machine's rack, -1 where it has none; null if no machine has one. */
  abstract int @Nullable [] racks();
}
