package myrmex.colony;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.core.Fleet;
import org.jspecify.annotations.Nullable;

/**
 * Tasks to be shared among machines that each run one task at a time. Machines with the same times
 * and the same price form a type. The algorithms loop over types, so a large fleet costs no more
 * than a small one.
 */
public abstract sealed class Problem implements Serializable permits MatrixProblem, FleetProblem {
  private static final long serialVersionUID = 1L;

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
    this.machinesOf = Indices.members(typeOf, Arrays.stream(typeOf).max().orElseThrow() + 1);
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

  public abstract double priceOfType(int type);

  public final double[] priceOfEachType() {
    return IntStream.range(0, types()).mapToDouble(this::priceOfType).toArray();
  }

  /** How many types there are. They are numbered from 0. */
  public final int types() {
    return machinesOf.length;
  }

  public final int typeOf(int machine) {
    return typeOf[machine];
  }

  /** In rising order. The array is shared, and must not be changed. */
  public final int[] machinesOf(int type) {
    return machinesOf[type];
  }

  /** The type on which the task is quickest; the first, if several are. */
  public final int fastestType(int task) {
    int fastest = 0;
    for (int type = 1; type < types(); type++) {
      if (timeOnType(task, type) < timeOnType(task, fastest)) {
        fastest = type;
      }
    }
    return fastest;
  }

  /** Whether every time up to {@code cap} is a whole number, and so every load. */
  public final boolean hasWholeTimes(double cap) {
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

  /** As {@link #time}, for any machine of the type. */
  public abstract double timeOnType(int task, int type);

  /**
   * For each type, the tasks by rising time and then by number. Those that do not fit lie anywhere.
   */
  public int[][] shortestFirst() {
    return IntStream.range(0, types())
        .mapToObj(type -> Indices.sortedBy(tasks, task -> timeOnType(task, type)))
        .toArray(int[][]::new);
  }

  /**
   * The linear relaxation without the times above {@code cap}. Rows may be merged where that leaves
   * its optimum the same.
   */
  public Relaxation relax(double cap) {
    return Relaxation.of(
        this,
        tasks,
        (task, type) -> {
          double time = timeOnType(task, type);
          return time <= cap ? time : Double.POSITIVE_INFINITY;
        });
  }

  /** A number for each machine's rack, -1 where it has none; null if no machine has one. */
  public abstract int @Nullable [] racks();
}
