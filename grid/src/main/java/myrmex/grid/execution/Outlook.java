package myrmex.grid.execution;

import java.util.Arrays;

/** The times that follow from a situation, if the resources go on as expected. */
public final class Outlook {
  private final Situation situation;
  private final double[] until;
  private final double[] later;
  private final double[] free;
  private final double[] ends;

  /** Every resource keeps its speed. */
  public Outlook(Situation situation) {
    this(situation, new double[situation.resources()], situation.speed.clone());
  }

  /**
   * Each resource keeps its speed up to the time {@code until}, and then has the {@code later} one.
   */
  public Outlook(Situation situation, double[] until, double[] later) {
    this.situation = situation;
    this.until = until;
    this.later = later;
    ends = situation.end.clone();
    free = new double[situation.resources()];
    for (int resource = 0; resource < free.length; resource++) {
      free[resource] = situation.now();
      if (situation.running[resource] != Situation.NONE) {
        double done =
            (situation.now() - situation.workLeftAt[resource]) * situation.speed(resource);
        free[resource] =
            endOfWork(Math.max(0, situation.workLeft[resource] - done), resource, situation.now());
        ends[situation.running[resource]] = free[resource];
      }
    }
  }

  public Situation situation() {
    return situation;
  }

  /** When the task that it is running will end. */
  public double freeAt(int resource) {
    return free[resource];
  }

  /** When a task would end, if it started on this resource at this time. */
  public double end(int task, int resource, double start) {
    return endOfWork(situation.dag().work(task, resource), resource, start);
  }

  private double endOfWork(double work, int resource, double start) {
    if (start >= until[resource]) {
      return start + work / later[resource];
    }
    double atOnce = (until[resource] - start) * situation.speed(resource);
    return work <= atOnce
        ? start + work / situation.speed(resource)
        : until[resource] + (work - atOnce) / later[resource];
  }

  /** A new array with the ends of finished and running tasks, for a plan to add to. */
  public double[] fixedEnds() {
    return ends.clone();
  }

  /** A new array with the resource of each task. */
  public int[] placement() {
    return situation.resourceOf.clone();
  }

  /**
   * The plan in force, with its times worked out anew. What hangs on a stranded task never ends.
   */
  public Plan project(Plan plan) {
    int[] where = placement();
    double[] start = situation.start.clone();
    double[] end = fixedEnds();
    double[] busy = free.clone();
    situation.stranded().stream()
        .forEach(task -> start[task] = end[task] = Double.POSITIVE_INFINITY);
    int[] order = Arrays.stream(plan.order()).filter(situation::isWaiting).toArray();
    for (int task : order) {
      int resource = where[task];
      if (resource != Situation.NONE) {
        start[task] = Math.max(busy[resource], situation.inputsArrive(task, resource, where, end));
        end[task] = busy[resource] = end(task, resource, start[task]);
      }
    }
    return new Plan(where, order, start, end, Arrays.stream(end).max().orElseThrow());
  }
}
