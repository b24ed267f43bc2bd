package myrmex.colony.timeline;

import java.util.Arrays;

/** The CPU and memory that one machine has free, as steps over time. */
public final class Profile {
  private final int cpu;
  private final int memory;

  /** Step {@code i} lasts from {@code from[i]} to the next one. The last never ends. */
  private double[] from = new double[8];

  private int[] freeCpu = new int[8];
  private int[] freeMemory = new int[8];
  private int steps;

  /** An empty machine, in the units of {@link myrmex.colony.Requests}. */
  public Profile(int cpu, int memory) {
    this.cpu = cpu;
    this.memory = memory;
    clear();
  }

  public Profile copy() {
    Profile copy = new Profile(cpu, memory);
    copy.from = from.clone();
    copy.freeCpu = freeCpu.clone();
    copy.freeMemory = freeMemory.clone();
    copy.steps = steps;
    return copy;
  }

  public void clear() {
    steps = 1;
    from[0] = Double.NEGATIVE_INFINITY;
    freeCpu[0] = cpu;
    freeMemory[0] = memory;
  }

  /**
   * The first start from {@code ready} on at which a task that fits the machine has room for all
   * its time. Once that is known to be after {@code latest}, any later time may be returned.
   */
  public double earliest(double ready, double time, int needsCpu, int needsMemory, double latest) {
    double start = ready;
    for (int step = stepAt(ready); step < steps - 1 && start <= latest; step++) {
      if (Math.max(start, from[step]) >= start + time) {
        break;
      }
      if (freeCpu[step] < needsCpu || freeMemory[step] < needsMemory) {
        start = from[step + 1];
      }
    }
    return start;
  }

  /** When the last so many steps begin. A search from there on costs no more than that. */
  public double lastStepsFrom(int count) {
    return from[Math.max(0, steps - count)];
  }

  /**
   * The last start at which a task has room and ends by {@code due}, or {@code atLeast} if none is
   * later than that.
   */
  public double latest(double atLeast, double due, double time, int needsCpu, int needsMemory) {
    double start = startFor(due, time);
    for (int step = stepAt(due); step > 0 && start > atLeast; step--) {
      if (from[step] < start + time
          && (freeCpu[step] < needsCpu || freeMemory[step] < needsMemory)) {
        start = startFor(from[step], time);
      } else if (from[step] <= start) {
        break;
      }
    }
    return Math.max(start, atLeast);
  }

  /** {@code end − time}, but so that adding the time again does not pass the end. */
  public static double startFor(double end, double time) {
    double start = end - time;
    while (start + time > end) {
      start -= Math.ulp(Math.max(end, time));
    }
    return start;
  }

  /** For how much of this span the machine holds something. */
  public double busy(double start, double end) {
    double busy = 0;
    for (int step = stepAt(start); step < steps - 1 && from[step] < end; step++) {
      if (freeCpu[step] < cpu || freeMemory[step] < memory) {
        busy += Math.min(end, from[step + 1]) - Math.max(start, from[step]);
      }
    }
    return busy;
  }

  /** When the last so many steps begin. A search from there takes a bounded time. */
  public double stepsBack(int count) {
    return from[Math.max(0, steps - count)];
  }

  /** Holds CPU and memory from {@code start} to {@code end}. Negative amounts give them back. */
  public void hold(double start, double end, int heldCpu, int heldMemory) {
    if (end <= start) {
      return;
    }
    int first = split(start);
    int after = split(end);
    for (int step = first; step < after; step++) {
      freeCpu[step] -= heldCpu;
      freeMemory[step] -= heldMemory;
    }
    mergeWithPrevious(after);
    mergeWithPrevious(first);
  }

  private int stepAt(double time) {
    int found = Arrays.binarySearch(from, 0, steps, time + 0.0);
    return found >= 0 ? found : -found - 2;
  }

  /** The step that begins at this time, which is made if there is none. */
  private int split(double time) {
    int step = stepAt(time);
    if (from[step] == time) {
      return step;
    }
    if (steps == from.length) {
      from = Arrays.copyOf(from, 2 * steps);
      freeCpu = Arrays.copyOf(freeCpu, 2 * steps);
      freeMemory = Arrays.copyOf(freeMemory, 2 * steps);
    }
    move(step, step + 1);
    from[step + 1] = time + 0.0;
    return step + 1;
  }

  private void mergeWithPrevious(int step) {
    if (freeCpu[step] == freeCpu[step - 1] && freeMemory[step] == freeMemory[step - 1]) {
      move(step + 1, step);
    }
  }

  /** Moves all steps from {@code first} on. */
  private void move(int first, int to) {
    System.arraycopy(from, first, from, to, steps - first);
    System.arraycopy(freeCpu, first, freeCpu, to, steps - first);
    System.arraycopy(freeMemory, first, freeMemory, to, steps - first);
    steps += to - first;
  }
}
