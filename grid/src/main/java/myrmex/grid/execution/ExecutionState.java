package myrmex.grid.execution;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import myrmex.core.dag.Dag;
import myrmex.core.event.Simulation;
import myrmex.grid.resources.Resource;

/**
 * What a policy may know: the workflow, the progress of its tasks, and the resources' current
 * speeds.
 */
public final class ExecutionState {
  /** In place of a resource or a task. */
  public static final int NONE = -1;

  private final Dag dag;
  private final Simulation clock;
  final double[] speed;
  final double[] bandwidth;
  final int[] running;
  final double[] workLeft;
  final double[] workLeftAt;
  final int[] resourceOf;
  final double[] assigned;
  final double[] start;
  final double[] end;

  ExecutionState(Dag dag, List<Resource> resources, Simulation clock) {
    this.dag = dag;
    this.clock = clock;
    speed = new double[resources.size()];
    bandwidth = resources.stream().mapToDouble(Resource::bandwidth).toArray();
    running = new int[resources.size()];
    workLeft = new double[resources.size()];
    workLeftAt = new double[resources.size()];
    resourceOf = new int[dag.size()];
    assigned = new double[dag.size()];
    start = new double[dag.size()];
    end = new double[dag.size()];
    Arrays.fill(running, NONE);
    Arrays.fill(resourceOf, NONE);
    Arrays.fill(start, Double.NaN);
    Arrays.fill(end, Double.NaN);
  }

  /** Time 0, with the resources at their first speeds and no task placed. */
  public static ExecutionState atStart(Dag dag, List<Resource> resources) {
    ExecutionState state = new ExecutionState(dag, resources, new Simulation());
    Arrays.setAll(state.speed, resource -> resources.get(resource).firstSpeed());
    return state;
  }

  public Dag dag() {
    return dag;
  }

  public double now() {
    return clock.now();
  }

  public int resources() {
    return speed.length;
  }

  /** 0 while it is absent. */
  public double speed(int resource) {
    return speed[resource];
  }

  public double bandwidth(int resource) {
    return bandwidth[resource];
  }

  /** The resources that are present. */
  public int[] present() {
    return IntStream.range(0, speed.length).filter(resource -> speed[resource] > 0).toArray();
  }

  /** Where it ran, runs or waits; {@link #NONE} before the first plan, and once that has left. */
  public int resourceOf(int task) {
    return resourceOf[task];
  }

  public boolean isWaiting(int task) {
    return Double.isNaN(start[task]);
  }

  public boolean isFinished(int task) {
    return !Double.isNaN(end[task]);
  }

  /** The tasks that have not started, and pass this test. */
  public BitSet waiting(IntPredicate test) {
    BitSet tasks = new BitSet(dag.size());
    for (int task = 0; task < dag.size(); task++) {
      if (isWaiting(task) && test.test(task)) {
        tasks.set(task);
      }
    }
    return tasks;
  }

  /** The tasks that have no resource. */
  public BitSet unassigned() {
    return waiting(task -> resourceOf[task] == NONE);
  }

  /**
   * When a task's inputs would have arrived on a resource, given the placement and end times of its
   * parents. Transfers to the task's current resource count from when it was assigned there.
   */
  public double inputsArrival(int task, int resource, int[] placement, double[] ends) {
    int[] parents = dag.parents(task);
    double[] data = dag.dataIn(task);
    double asked = resource == resourceOf[task] ? assigned[task] : now();
    double arrival = now();
    for (int i = 0; i < parents.length; i++) {
      int from = placement[parents[i]];
      double made = ends[parents[i]];
      if (from != resource && from != NONE) {
        made = Math.max(made, asked) + data[i] / Math.min(bandwidth[from], bandwidth[resource]);
      }
      arrival = Math.max(arrival, made);
    }
    return arrival;
  }
}
