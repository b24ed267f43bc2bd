package myrmex.colony;

import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import myrmex.core.TypedNumber;

/** Checks a timeline instant by instant. It shares no code with the searches. */
public final class TimelineCheck {
  private final Workload workload;
  private final IntFunction<String> taskName;
  private final IntFunction<String> machineName;
  private final double tolerance;

  /**
   * A check whose messages use these names.
   *
   * @param tolerance by how much a start may come too early, as one that was rounded does
   */
  public TimelineCheck(
      Workload workload,
      IntFunction<String> taskName,
      IntFunction<String> machineName,
      double tolerance) {
    this.workload = workload;
    this.taskName = taskName;
    this.machineName = machineName;
    this.tolerance = tolerance;
  }

  /** The exact check, with numbers for names. */
  public static Optional<String> faultOf(Workload workload, Timeline timeline) {
    return new TimelineCheck(workload, Integer::toString, Integer::toString, 0).fault(timeline);
  }

  /** A clause that names the first rule that the timeline breaks, if it breaks one. */
  public Optional<String> fault(Timeline timeline) {
    if (timeline.tasks() != workload.tasks()) {
      return Optional.of(
          "it has %d tasks, and there are %d".formatted(timeline.tasks(), workload.tasks()));
    }
    Optional<String> fault = Optional.empty();
    for (int task = 0; task < workload.tasks() && fault.isEmpty(); task++) {
      fault = faultOfPlace(timeline, task);
    }
    for (int task = 0; task < workload.tasks() && fault.isEmpty(); task++) {
      fault = faultOfParents(timeline, task);
    }
    if (fault.isPresent()) {
      return fault;
    }
    double[] end = new double[workload.tasks()];
    Arrays.setAll(end, task -> timeline.end(workload, task));
    int[][] tasksOf = timeline.tasksOfMachines(workload);
    for (int machine = 0; machine < tasksOf.length && fault.isEmpty(); machine++) {
      fault = faultOfMachine(timeline, end, machine, tasksOf[machine]);
    }
    return fault;
  }

  private Optional<String> faultOfPlace(Timeline timeline, int task) {
    int machine = timeline.machineOf(task);
    if (machine < 0 || machine >= workload.machines()) {
      return Optional.of(
          "task %s is on machine %d, and there are %d"
              .formatted(taskName.apply(task), machine, workload.machines()));
    }
    if (Double.isInfinite(workload.time(task, machine))) {
      return Optional.of(
          "task %s does not fit %s".formatted(taskName.apply(task), machineName.apply(machine)));
    }
    double start = timeline.start(task);
    if (!Double.isFinite(start)) {
      return Optional.of("task %s starts at %s".formatted(taskName.apply(task), start));
    }
    if (start + tolerance < workload.release(task)) {
      return early(timeline, task, "its release", workload.release(task));
    }
    return start + tolerance < workload.opens(machine)
        ? early(timeline, task, "its machine opens", workload.opens(machine))
        : Optional.empty();
  }

  private Optional<String> faultOfParents(Timeline timeline, int task) {
    int[] parents = workload.parents(task);
    for (int place = 0; place < parents.length; place++) {
      int parent = parents[place];
      double transfer =
          workload.transfer(
              workload.data(task, place), timeline.machineOf(parent), timeline.machineOf(task));
      double arrives = timeline.end(workload, parent) + transfer;
      if (timeline.start(task) + tolerance < arrives) {
        String form = transfer > 0 ? "the data of its parent %s arrives" : "its parent %s ends";
        return early(timeline, task, form.formatted(taskName.apply(parent)), arrives);
      }
    }
    return Optional.empty();
  }

  private Optional<String> early(Timeline timeline, int task, String event, double time) {
    return Optional.of(
        "task %s starts at %s, before %s at %s"
            .formatted(
                taskName.apply(task),
                TypedNumber.format(timeline.start(task)),
                event,
                Double.isFinite(time) ? TypedNumber.format(time) : "no time"));
  }

  /** What a machine holds rises only when a task starts, so those are the instants to look at. */
  private Optional<String> faultOfMachine(
      Timeline timeline, double[] end, int machine, int[] byStart) {
    Requests requests = workload.requests();
    int type = workload.problem().typeOf(machine);
    IntHeapPriorityQueue running =
        new IntHeapPriorityQueue((a, b) -> Double.compare(end[a], end[b]));
    long cpu = 0;
    long memory = 0;
    for (int task : byStart) {
      double now = timeline.start(task);
      running.enqueue(task);
      cpu += requests.cpu(task, type);
      memory += requests.memory(task, type);
      while (!running.isEmpty() && end[running.firstInt()] <= now + tolerance) {
        int ended = running.dequeueInt();
        cpu -= requests.cpu(ended, type);
        memory -= requests.memory(ended, type);
      }
      if (cpu > requests.cpuOfType(type) || memory > requests.memoryOfType(type)) {
        return Optional.of(
            "when task %s starts at %s, the %d tasks on %s need more %s than it has"
                .formatted(
                    taskName.apply(task),
                    TypedNumber.format(now),
                    running.size(),
                    machineName.apply(machine),
                    cpu > requests.cpuOfType(type) ? "CPU" : "memory"));
      }
    }
    return Optional.empty();
  }
}
