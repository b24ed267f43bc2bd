package myrmex.colony.bound;

import java.util.Arrays;

/**
 * A makespan problem in whole numbers. Machines are numbered type by type.
 *
 * @param machines how many identical machines each type has
 * @param time by type and then by task: from 0 to {@link #LONGEST}, or {@link #NEVER}
 */
public record Instance(int[] machines, long[][] time) {
  /** No time, and no makespan worth a trial, is longer. */
  public static final long LONGEST = 1L << 44;

  /** The time of a task on a type that it may not use. */
  public static final long NEVER = 2 * LONGEST;

  public int tasks() {
    return time[0].length;
  }

  public int types() {
    return machines.length;
  }

  /** The type of each machine. */
  public int[] typeOfEachMachine() {
    int[] typeOf = new int[Arrays.stream(machines).sum()];
    for (int type = 0, first = 0; type < types(); first += machines[type++]) {
      Arrays.fill(typeOf, first, first + machines[type], type);
    }
    return typeOf;
  }

  public long makespan(int[] machineOf) {
    int[] typeOf = typeOfEachMachine();
    long[] load = new long[typeOf.length];
    for (int task = 0; task < machineOf.length; task++) {
      load[machineOf[task]] += time[typeOf[machineOf[task]]][task];
    }
    return Arrays.stream(load).max().orElseThrow();
  }
}
