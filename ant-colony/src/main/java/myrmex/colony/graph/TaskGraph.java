package myrmex.colony.graph;

import java.util.Arrays;
import myrmex.colony.Problem;
import myrmex.colony.Requests;
import myrmex.colony.Workload;
import myrmex.colony.timeline.Profile;
import myrmex.core.BadInputException;

/**
 * A workload in flat arrays, read forward or backward in time. Backward, children come before their
 * parents, and a release or an opening is a time that must pass after a task's end. A schedule of
 * either direction, mirrored, is a schedule of the other with the same makespan.
 */
final class TaskGraph {
  /** Beyond this many, times are asked of the problem and not kept. */
  static final int MOST_TIMES = 1 << 22;

  final Workload workload;
  final Requests requests;
  final Machines machines;
  final int tasks;
  final boolean forward;

  /** Whether two tasks can ever run side by side. */
  final boolean shares;

  /** The edges into task {@code i} are those from {@code firstEdge[i]} to the next task's first. */
  final int[] firstEdge;

  /** For each edge, the task that it comes from. */
  final int[] source;

  /** For each edge, its number in the forward graph. */
  final int[] forwardEdge;

  /** Every task after its sources. */
  final int[] order;

  /** For each task, the time before which it cannot start. */
  final double[] release;

  /** For each machine, likewise. */
  final double[] opens;

  /** The same workload in the other direction. */
  final TaskGraph reversed;

  private final Problem problem;
  private final int types;
  private final double[] times;
  private final double[] data;

  /** Each edge's transfer time if all machines have one bandwidth; else empty. */
  private final double[] delay;

  TaskGraph(Workload workload) {
    this.workload = workload;
    requests = workload.requests();
    problem = workload.problem();
    machines = new Machines(workload);
    tasks = workload.tasks();
    types = problem.types();
    forward = true;
    shares = requests.canShare();
    times = new double[(long) tasks * types <= MOST_TIMES ? tasks * types : 0];
    Arrays.setAll(times, at -> problem.timeOnType(at / types, at % types));
    firstEdge = new int[tasks + 1];
    release = new double[tasks];
    for (int task = 0; task < tasks; task++) {
      firstEdge[task + 1] = firstEdge[task] + workload.parents(task).length;
      release[task] = workload.release(task);
      requireMachine(task);
    }
    source = new int[firstEdge[tasks]];
    data = new double[source.length];
    forwardEdge = new int[source.length];
    for (int task = 0; task < tasks; task++) {
      for (int edge = firstEdge[task]; edge < firstEdge[task + 1]; edge++) {
        source[edge] = workload.parents(task)[edge - firstEdge[task]];
        data[edge] = workload.data(task, edge - firstEdge[task]);
        forwardEdge[edge] = edge;
      }
    }
    order = workload.order();
    opens = machines.opens;
    delay = delays(data, machines.bandwidth);
    reversed = new TaskGraph(this);
  }

  private TaskGraph(TaskGraph other) {
    workload = other.workload;
    requests = other.requests;
    problem = other.problem;
    machines = other.machines;
    tasks = other.tasks;
    types = other.types;
    forward = false;
    shares = other.shares;
    times = other.times;
    firstEdge = new int[tasks + 1];
    order = new int[tasks];
    for (int task = 0; task < tasks; task++) {
      firstEdge[task + 1] = firstEdge[task] + workload.children(task).length;
      order[task] = other.order[tasks - 1 - task];
    }
    source = new int[other.source.length];
    data = new double[source.length];
    forwardEdge = new int[source.length];
    int[] next = firstEdge.clone();
    for (int child = 0; child < tasks; child++) {
      for (int edge = other.firstEdge[child]; edge < other.firstEdge[child + 1]; edge++) {
        int own = next[other.source[edge]]++;
        source[own] = child;
        data[own] = other.data[edge];
        forwardEdge[own] = edge;
      }
    }
    release = new double[tasks];
    opens = new double[machines.count];
    delay = delays(data, machines.bandwidth);
    reversed = other;
  }

  private static double[] delays(double[] data, double[] bandwidth) {
    return Arrays.stream(bandwidth).allMatch(own -> own == bandwidth[0])
        ? Arrays.stream(data).map(bytes -> bytes / bandwidth[0]).toArray()
        : new double[0];
  }

  private void requireMachine(int task) {
    for (int[] group : machines.members) {
      if (time(task, group[0]) < Double.POSITIVE_INFINITY) {
        return;
      }
    }
    throw new BadInputException("task %d fits no machine that ever opens.".formatted(task));
  }

  int edges() {
    return source.length;
  }

  /** Infinite if the task does not fit the machine. */
  double time(int task, int machine) {
    int type = machines.type[machine];
    return times.length > 0 ? times[task * types + type] : problem.timeOnType(task, type);
  }

  /** The task's time on the machine, times the share of it that the task holds. */
  double load(int task, int machine) {
    double time = time(task, machine);
    return shares ? time * requests.share(task, machines.type[machine]) : time;
  }

  /** Each task's time on its fastest machine. */
  double[] leastTimes() {
    double[] least = new double[tasks];
    Arrays.fill(least, Double.POSITIVE_INFINITY);
    for (int[] group : machines.members) {
      Arrays.setAll(least, task -> Math.min(least[task], time(task, group[0])));
    }
    return least;
  }

  Profile[] emptyProfiles() {
    return Arrays.stream(machines.type)
        .mapToObj(type -> new Profile(requests.cpuOfType(type), requests.memoryOfType(type)))
        .toArray(Profile[]::new);
  }

  /** As {@link Profile#earliest}, for this task on the profile of this machine. */
  double earliest(Profile profile, int task, int machine, double ready, double latest) {
    int type = machines.type[machine];
    return profile.earliest(
        ready, time(task, machine), requests.cpu(task, type), requests.memory(task, type), latest);
  }

  void hold(Profile profile, int task, int machine, double start, double end) {
    int type = machines.type[machine];
    profile.hold(start, end, requests.cpu(task, type), requests.memory(task, type));
  }

  /** How long the edge's data would take between two different machines like these. */
  double remote(int edge, int from, int to) {
    return delay.length > 0
        ? delay[edge]
        : data[edge] / Math.min(machines.bandwidth[from], machines.bandwidth[to]);
  }

  double data(int edge) {
    return data[edge];
  }

  /** When the task is released, the machine is open, and the data of its sources has come. */
  double ready(int task, int machine, int[] machineOf, double[] end) {
    double ready = later(release[task], opens[machine]);
    for (int edge = firstEdge[task], last = firstEdge[task + 1]; edge < last; edge++) {
      int from = machineOf[source[edge]];
      ready = later(ready, end[source[edge]] + (from == machine ? 0 : remote(edge, from, machine)));
    }
    return ready;
  }

  /** The time that must pass after the task's end: 0 in the forward graph. */
  double after(int task, int machine) {
    return later(reversed.release[task], reversed.opens[machine]);
  }

  /** As {@link Math#max}, without the care for NaN and −0 that makes that slow in inner loops. */
  static double later(double one, double other) {
    return one > other ? one : other;
  }
}
