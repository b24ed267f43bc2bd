package myrmex.gpu.makespan;

import java.util.Arrays;

/**
 * The (task, machine) pairs that ants may use. Ants visit the tasks in this order.
 *
 * @param machines how many machines there are
 * @param first task {@code i} owns the pairs from {@code first[i]} up to {@code first[i + 1]}, and
 *     has at least one
 * @param machine each pair's machine
 * @param time each pair's time, from 0 to {@link #LONGEST_TIME}
 */
public record Pairs(int machines, int[] first, int[] machine, int[] time) {
  public static final int LONGEST_TIME = 1 << 30;

  public int tasks() {
    return first.length - 1;
  }

  public int count() {
    return machine.length;
  }

  /** Each machine's load when each task {@code i} takes the pair {@code choice[i]}. */
  public long[] loads(int[] choice) {
    long[] load = new long[machines];

    for (int pair : choice) {
      load[machine[pair]] += time[pair];
    }
    return load;
  }

  long makespan(int[] choice) {
    return Arrays.stream(loads(choice)).max().orElseThrow();
  }
}
