package myrmex.colony;

import java.io.Serializable;
import java.util.Arrays;

/**
 * Where and when each task of a {@link Workload} starts. It holds no workload, so that it is small
 * to send and to store, and it may break the rules until {@link TimelineCheck} has passed it.
 */
public final class Timeline implements Serializable {
  private static final long serialVersionUID = 1L;

  private final int[] machineOf;
  private final double[] start;

  /** Copies both arrays, which have an entry for each task. */
  public Timeline(int[] machineOf, double[] start) {
    if (machineOf.length != start.length) {
      throw new IllegalArgumentException(
          "%d machines and %d starts were given; each task needs one of both"
              .formatted(machineOf.length, start.length));
    }
    this.machineOf = machineOf.clone();
    this.start = start.clone();
  }

  public int tasks() {
    return start.length;
  }

  public int machineOf(int task) {
    return machineOf[task];
  }

  public double start(int task) {
    return start[task];
  }

  public double end(Workload workload, int task) {
    return start[task] + workload.time(task, machineOf[task]);
  }

  /** A copy of each task's machine. */
  public int[] assignment() {
    return machineOf.clone();
  }

  /** A copy of each task's start. */
  public double[] starts() {
    return start.clone();
  }

  /** When the last task ends. */
  public double makespan(Workload workload) {
    double last = 0;
    for (int task = 0; task < start.length; task++) {
      last = Math.max(last, end(workload, task));
    }
    return last;
  }

  /** The mean time from a task's release to its start. */
  public double meanWait(Workload workload) {
    double sum = 0;
    for (int task = 0; task < start.length; task++) {
      sum += start[task] - workload.release(task);
    }
    return sum / start.length;
  }

  /** For each machine, its tasks by rising start. */
  public int[][] tasksOfMachines(Workload workload) {
    int[] byStart = Indices.sortedBy(start.length, task -> start[task]);
    int[][] places =
        Indices.members(
            Arrays.stream(byStart).map(task -> machineOf[task]).toArray(), workload.machines());
    for (int[] own : places) {
      Arrays.setAll(own, i -> byStart[own[i]]);
    }
    return places;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Timeline timeline
        && Arrays.equals(machineOf, timeline.machineOf)
        && Arrays.equals(start, timeline.start);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(machineOf) + Arrays.hashCode(start);
  }
}
