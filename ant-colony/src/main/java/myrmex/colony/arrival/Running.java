package myrmex.colony.arrival;

import java.util.Arrays;

/** The tasks that run on one machine, as its time goes forward. */
final class Running {
  private static final long SIGNS = 0x8000_0000_8000_0000L;

  /** In falling order. */
  private double[] ends = new double[16];

  /** CPU and memory have 32 bits each, so that one subtraction tests both. */
  private long[] holds = new long[16];

  private long free;
  private int size;

  private static long both(int cpu, int memory) {
    return (long) cpu << 32 | memory;
  }

  void clear(int cpu, int memory) {
    free = both(cpu, memory);
    size = 0;
  }

  /** Starts a task that fits the machine as soon as there is room, and tells when. */
  double admit(double earliest, double time, int cpu, int memory) {
    long hold = both(cpu, memory);
    double start = earliest;
    while (size > 0 && (ends[size - 1] <= start || ((free - hold) & SIGNS) != 0)) {
      size--;
      start = ends[size] > start ? ends[size] : start;
      free += holds[size];
    }
    add(start + time, cpu, memory);
    return start;
  }

  void add(double end, int cpu, int memory) {
    if (size == ends.length) {
      ends = Arrays.copyOf(ends, 2 * size);
      holds = Arrays.copyOf(holds, 2 * size);
    }
    int place = size++;
    for (; place > 0 && ends[place - 1] < end; place--) {
      ends[place] = ends[place - 1];
      holds[place] = holds[place - 1];
    }
    ends[place] = end;
    holds[place] = both(cpu, memory);
    free -= holds[place];
  }
}
