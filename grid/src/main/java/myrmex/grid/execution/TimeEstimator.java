package myrmex.grid.execution;

import java.util.Arrays;
import java.util.function.DoubleSupplier;

/** Estimates when tasks will end, from the current state and an assumption about future speeds. */
public final class TimeEstimator {
  private final ExecutionState state;
  private final double[] until;
  private final double[] later;
  private final double[] free;
  private final double[] ends;

  /** Assumes that every resource keeps its speed. */
  public TimeEstimator(ExecutionState state) {
    this(state, new double[state.resources()], state.speed.clone());
  }

  /**
   * Assumes that each resource keeps its speed up to {@code until}, and then has the {@code later}
   * speed.
   */
  public TimeEstimator(ExecutionState state, double[] until, double[] later) {
    this.state = state;
    this.until = until;
    this.later = later;
    ends = state.end.clone();
    free = new double[state.resources()];
    for (int resource = 0; resource < free.length; resource++) {
      free[resource] = state.now();
      if (state.running[resource] != ExecutionState.NONE) {
        double done = (state.now() - state.workLeftAt[resource]) * state.speed(resource);
        free[resource] =
            endOfWork(Math.max(0, state.workLeft[resource] - done), resource, state.now());
        ends[state.running[resource]] = free[resource];
      }
    }
  }

  public boolean expectsChanges() {
    return Arrays.stream(until).anyMatch(time -> time > state.now());
  }

  /** Another future, in which each speed after an expected change is so many times as high. */
  public TimeEstimator varied(DoubleSupplier factor) {
    double[] speeds = later.clone();
    for (int resource = 0; resource < speeds.length; resource++) {
      speeds[resource] *= until[resource] > state.now() ? factor.getAsDouble() : 1;
    }
    return new TimeEstimator(state, until, speeds);
  }

  public ExecutionState state() {
    return state;
  }

  /** When the task that it is running will end. */
  public double freeAt(int resource) {
    return free[resource];
  }

  /** When a task would end, if it started on this resource at this time. */
  public double end(int task, int resource, double start) {
    return endOfWork(state.dag().work(task, resource), resource, start);
  }

  private double endOfWork(double work, int resource, double start) {
    if (start >= until[resource]) {
      return start + work / later[resource];
    }
    double atOnce = (until[resource] - start) * state.speed(resource);
    return work <= atOnce
        ? start + work / state.speed(resource)
        : until[resource] + (work - atOnce) / later[resource];
  }

  /** A new array with the ends of finished and running tasks, for a plan to add to. */
  public double[] fixedEnds() {
    return ends.clone();
  }

  /** A new array with the resource of each task. */
  public int[] placement() {
    return state.resourceOf.clone();
  }

  /**
   * The same plan with new estimates of its times. Unassigned tasks and their successors never end.
   */
  public Plan project(Plan plan) {
    int[] placement = placement();
    double[] start = state.start.clone();
    double[] end = fixedEnds();
    double[] busy = free.clone();
    state.unassigned().stream().forEach(task -> start[task] = end[task] = Double.POSITIVE_INFINITY);
    int[] order = Arrays.stream(plan.order()).filter(state::isWaiting).toArray();
    for (int task : order) {
      int resource = placement[task];
      if (resource != ExecutionState.NONE) {
        start[task] = Math.max(busy[resource], state.inputsArrival(task, resource, placement, end));
        end[task] = busy[resource] = end(task, resource, start[task]);
      }
    }
    return new Plan(placement, order, start, end, Arrays.stream(end).max().orElseThrow());
  }
}
