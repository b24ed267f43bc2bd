package myrmex.colony;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.core.Fleet;
import myrmex.core.dag.Dag;
import org.jspecify.annotations.Nullable;

/**
 * Tasks that share machines, wait for their release times, and follow their parents. Tasks and
 * machines are numbered from 0. The arrays that it returns are its own, and must not be changed.
 */
public final class Workload implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int[] NONE = {};

  private final Problem problem;
  private final Requests requests;
  private final double[] release;
  private final double[] opens;
  private final double[] bandwidthOfType;
  private final @Nullable Dag dag;

  private Workload(
      Problem problem,
      Requests requests,
      double[] release,
      double[] opens,
      double[] bandwidthOfType,
      @Nullable Dag dag) {
    if (dag != null && dag.size() != problem.tasks()) {
      throw new BadInputException(
          "the workflow has %d tasks, and the list %d.".formatted(dag.size(), problem.tasks()));
    }
    if (!Arrays.stream(release).allMatch(time -> time >= 0 && time <= Problem.LONGEST_TIME)) {
      throw new BadInputException("a release time must be from 0 to 1e100.");
    }
    this.problem = problem;
    this.requests = requests;
    this.release = release;
    this.opens = opens;
    this.bandwidthOfType = bandwidthOfType;
    this.dag = dag;
  }

  /** Independent tasks, which run side by side on a VM while their requests fit. */
  public static Workload of(Fleet fleet, List<? extends Task> tasks) {
    return of(Problem.ofFleet(fleet, tasks), fleet, tasks);
  }

  /** Likewise, for a caller that already has the problem of this fleet and these tasks. */
  public static Workload of(Problem problem, Fleet fleet, List<? extends Task> tasks) {
    return new Workload(
        problem,
        Requests.of(problem, fleet, tasks),
        tasks.stream().mapToDouble(Task::releaseSeconds).toArray(),
        new double[problem.machines()],
        IntStream.range(0, problem.types())
            .mapToDouble(type -> fleet.typeOf(problem.machinesOf(type)[0]).bytesPerSecond())
            .toArray(),
        null);
  }

  /** Tasks that each take a whole machine. A transfer of one unit of data takes one of time. */
  public static Workload of(Problem problem) {
    double[] bandwidth = new double[problem.types()];
    Arrays.fill(bandwidth, 1);
    return new Workload(
        problem,
        Requests.whole(problem),
        new double[problem.tasks()],
        new double[problem.machines()],
        bandwidth,
        null);
  }

  /** These tasks with the dependencies and data of a workflow. Its own times are not used. */
  public Workload following(Dag workflow) {
    boolean any = IntStream.range(0, workflow.size()).anyMatch(t -> workflow.parents(t).length > 0);
    return new Workload(problem, requests, release, opens, bandwidthOfType, any ? workflow : null);
  }

  /** These tasks, one at a time on each machine. */
  public Workload exclusive() {
    return new Workload(problem, Requests.whole(problem), release, opens, bandwidthOfType, dag);
  }

  /** These tasks with other release times. */
  public Workload releasedAt(double[] times) {
    return new Workload(problem, requests, times.clone(), opens, bandwidthOfType, dag);
  }

  /** These machines, each of which runs nothing before its time; never, if that is infinite. */
  public Workload openingAt(double[] times) {
    return new Workload(problem, requests, release, times.clone(), bandwidthOfType, dag);
  }

  /** The tasks' times and deadlines, and the machines' types and prices. */
  public Problem problem() {
    return problem;
  }

  /** What each task holds of a machine while it runs. */
  public Requests requests() {
    return requests;
  }

  public int tasks() {
    return problem.tasks();
  }

  public int machines() {
    return problem.machines();
  }

  /** How long the task takes on the machine: infinite if it does not fit there. */
  public double time(int task, int machine) {
    return problem.time(task, machine);
  }

  /** When the task may start. */
  public double release(int task) {
    return release[task];
  }

  /** When the machine may start its first task. */
  public double opens(int machine) {
    return opens[machine];
  }

  public int[] parents(int task) {
    return dag == null ? NONE : dag.parents(task);
  }

  public int[] children(int task) {
    return dag == null ? NONE : dag.children(task);
  }

  /** Every task after its parents, and otherwise by number. */
  public int[] order() {
    return dag == null ? IntStream.range(0, tasks()).toArray() : dag.order();
  }

  /** What a task gets from its parent {@code parents(task)[place]}. */
  public double data(int task, int place) {
    return dag == null ? 0 : dag.dataIn(task)[place];
  }

  /** The data that a machine of this type sends or receives in a unit of time. */
  public double bandwidth(int type) {
    return bandwidthOfType[type];
  }

  /** How long data takes between two machines: the lower bandwidth counts. */
  public double transfer(double data, int from, int to) {
    return from == to
        ? 0
        : data / Math.min(bandwidth(problem.typeOf(from)), bandwidth(problem.typeOf(to)));
  }

  /**
   * When the task could start on a machine with room: it is released, the machine is open, and its
   * parents' data has come. Only its parents' entries of the two arrays are read.
   */
  public double ready(int task, int machine, int[] machineOf, double[] start) {
    double ready = Math.max(release[task], opens[machine]);
    int[] parents = parents(task);
    for (int place = 0; place < parents.length; place++) {
      int parent = parents[place];
      int from = machineOf[parent];
      double end = start[parent] + time(parent, from);
      ready = Math.max(ready, end + transfer(data(task, place), from, machine));
    }
    return ready;
  }

  public boolean hasDependencies() {
    return dag != null;
  }

  public boolean hasReleaseTimes() {
    return Arrays.stream(release).anyMatch(time -> time > 0);
  }

  /** Whether this is no more than its {@link #problem}: a choice of a machine for each task. */
  public boolean isPlain() {
    return !hasDependencies()
        && !hasReleaseTimes()
        && !requests.canShare()
        && Arrays.stream(opens).allMatch(time -> time == 0);
  }
}
