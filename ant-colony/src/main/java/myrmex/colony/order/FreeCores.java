package myrmex.colony.order;

import java.util.Arrays;

/** The cores that are expected to be free, as a step function of the seconds from now. */
public final class FreeCores {
  private double[] from = new double[16];
  private long[] free = new long[16];
  private int steps = 1;

  /** None, until {@link #set}. */
  public FreeCores() {}

  /** The number is negative if more cores are busy than are in service. */
  public FreeCores(long freeNow) {
    free[0] = freeNow;
  }

  /** Becomes a copy. */
  public void set(FreeCores other) {
    makeRoom(other.steps);
    steps = other.steps;
    System.arraycopy(other.from, 0, from, 0, steps);
    System.arraycopy(other.free, 0, free, 0, steps);
  }

  /** Frees cores for good. Calls must come in the order of their times, before any reservation. */
  public void release(double time, long cores) {
    if (time > from[steps - 1]) {
      split(steps, time);
    }
    free[steps - 1] += cores;
  }

  public long now() {
    return free[0];
  }

  /** What is free once all has ended. */
  public long inTheEnd() {
    return free[steps - 1];
  }

  public boolean fitsNow(long cores, double seconds) {
    return freeFor(cores) >= seconds;
  }

  /** For how long from now so many cores stay free. */
  public double freeFor(long cores) {
    for (int step = 0; step < steps; step++) {
      if (free[step] < cores) {
        return from[step];
      }
    }
    return Double.POSITIVE_INFINITY;
  }

  /** The start of the first gap that holds a job. It may need at most {@link #inTheEnd} cores. */
  public double earliest(long cores, double seconds) {
    return from[firstGap(cores, seconds)];
  }

  /** Takes the first gap that holds a job, and returns its start. */
  public double reserve(long cores, double seconds) {
    int step = firstGap(cores, seconds);
    takeFrom(step, cores, seconds);
    return from[step];
  }

  /** Takes cores from now on, whether or not they stay free for so long. */
  public void take(long cores, double seconds) {
    takeFrom(0, cores, seconds);
  }

  private void takeFrom(int first, long cores, double seconds) {
    double end = from[first] + seconds;
    int after = first + 1;
    while (after < steps && from[after] < end) {
      after++;
    }
    if (after == steps || from[after] > end) {
      split(after, end);
    }
    for (int step = first; step < after; step++) {
      free[step] -= cores;
    }
  }

  /** Takes cores for good from a time on, or from when they are first free for good. */
  public void promise(long cores, double notBefore) {
    double start = Math.max(notBefore, earliest(cores, Double.POSITIVE_INFINITY));
    int step = 0;
    while (step < steps && from[step] < start) {
      step++;
    }
    if (step == steps || from[step] > start) {
      split(step, start);
    }
    for (; step < steps; step++) {
      free[step] -= cores;
    }
  }

  private int firstGap(long cores, double seconds) {
    int first = 0;
    for (int step = 0; step < steps - 1; step++) {
      if (free[step] < cores) {
        first = step + 1;
      } else if (from[step + 1] >= from[first] + seconds) {
        break;
      }
    }
    return first;
  }

  private void split(int step, double time) {
    makeRoom(steps + 1);
    System.arraycopy(from, step, from, step + 1, steps - step);
    System.arraycopy(free, step - 1, free, step, steps - step + 1);
    from[step] = time;
    steps++;
  }

  private void makeRoom(int wanted) {
    if (wanted > from.length) {
      from = Arrays.copyOf(from, 2 * wanted);
      free = Arrays.copyOf(free, 2 * wanted);
    }
  }
}
