package myrmex.colony;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.core.Fleet;
import myrmex.core.VmType;

/**
 * The CPU and memory that tasks hold and machines have, in whole units, so that ten requests of 0.1
 * fill a VM of 1. A unit is the ninth digit of the largest VM, and what is finer is dropped.
 */
public final class Requests implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int DIGITS = 9;

  /** In place of both requests of a task that takes all of whichever machine it runs on. */
  private static final int WHOLE = -1;

  private final int[] cpu;
  private final int[] memory;
  private final int[] cpuOfType;
  private final int[] memoryOfType;

  private Requests(int[] cpu, int[] memory, int[] cpuOfType, int[] memoryOfType) {
    this.cpu = cpu;
    this.memory = memory;
    this.cpuOfType = cpuOfType;
    this.memoryOfType = memoryOfType;
  }

  static Requests whole(Problem problem) {
    int[] whole = new int[problem.tasks()];
    Arrays.fill(whole, WHOLE);
    int[] one = new int[problem.types()];
    Arrays.fill(one, 1);
    return new Requests(whole, whole, one, one);
  }

  static Requests of(Problem problem, Fleet fleet, List<? extends Task> tasks) {
    List<VmType> types =
        IntStream.range(0, problem.types())
            .mapToObj(type -> fleet.typeOf(problem.machinesOf(type)[0]))
            .toList();
    int cpuPlaces = places(types, VmType::cpu);
    int memoryPlaces = places(types, VmType::memory);
    int[] cpu = new int[tasks.size()];
    int[] memory = new int[tasks.size()];
    int number = 0;
    for (Task task : tasks) {
      if (!(task.cpu() >= 0 && task.memory() >= 0)) {
        throw new BadInputException(
            "task %s has a request below 0.".formatted(BadInputException.quote(task.id())));
      }
      boolean whole = task.cpu() == 0 && task.memory() == 0;
      cpu[number] = whole ? WHOLE : units(task.cpu(), cpuPlaces);
      memory[number++] = whole ? WHOLE : units(task.memory(), memoryPlaces);
    }
    return new Requests(
        cpu,
        memory,
        types.stream().mapToInt(type -> Math.max(1, units(type.cpu(), cpuPlaces))).toArray(),
        types.stream().mapToInt(type -> Math.max(1, units(type.memory(), memoryPlaces))).toArray());
  }

  /** How far the decimal point moves to give the largest VM nine digits. */
  private static int places(List<VmType> types, ToDoubleFunction<VmType> size) {
    BigDecimal largest = BigDecimal.valueOf(types.stream().mapToDouble(size).max().orElseThrow());
    return DIGITS - (largest.precision() - largest.scale());
  }

  /** Anything above 0 is at least a unit. */
  private static int units(double amount, int places) {
    return amount == 0
        ? 0
        : Math.max(1, BigDecimal.valueOf(amount).scaleByPowerOfTen(places).intValue());
  }

  /** Whether the task has no request, and so runs alone on its machine. */
  public boolean takesWholeMachine(int task) {
    return cpu[task] == WHOLE;
  }

  /** The CPU that the task holds on a machine of this type. It is below 10^9. */
  public int cpu(int task, int type) {
    return cpu[task] == WHOLE ? cpuOfType[type] : cpu[task];
  }

  public int memory(int task, int type) {
    return memory[task] == WHOLE ? memoryOfType[type] : memory[task];
  }

  public int cpuOfType(int type) {
    return cpuOfType[type];
  }

  public int memoryOfType(int type) {
    return memoryOfType[type];
  }

  /** The larger of the shares of a machine's CPU and of its memory that the task holds. */
  public double share(int task, int type) {
    return Math.max(
        (double) cpu(task, type) / cpuOfType[type],
        (double) memory(task, type) / memoryOfType[type]);
  }

  /** False if no two tasks can ever run side by side. */
  public boolean canShare() {
    long twoCpus = twoLeast(cpu);
    long twoMemories = twoLeast(memory);
    return IntStream.range(0, cpuOfType.length)
        .anyMatch(type -> twoCpus <= cpuOfType[type] && twoMemories <= memoryOfType[type]);
  }

  private static long twoLeast(int[] requests) {
    long least = Integer.MAX_VALUE;
    long second = Integer.MAX_VALUE;
    for (int request : requests) {
      if (request != WHOLE) {
        second = Math.min(second, Math.max(least, request));
        least = Math.min(least, request);
      }
    }
    return least + second;
  }
}
