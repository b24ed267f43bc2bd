package myrmex.colony.timeline;

import java.util.Arrays;
import myrmex.colony.Requests;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;

/** A timeline that grows task by task, parents first. A task may go into any gap that holds it. */
public final class TimelineBuilder {
  private final Workload workload;
  private final Requests requests;
  private final Profile[] profiles;
  private final int[] machineOf;
  private final double[] start;

  public TimelineBuilder(Workload workload) {
    this.workload = workload;
    requests = workload.requests();
    profiles = new Profile[workload.machines()];
    Arrays.setAll(
        profiles,
        machine -> {
          int type = workload.problem().typeOf(machine);
          return new Profile(requests.cpuOfType(type), requests.memoryOfType(type));
        });
    machineOf = new int[workload.tasks()];
    start = new double[workload.tasks()];
    Arrays.fill(machineOf, -1);
  }

  /** When the task could first start on the machine: infinite if it does not fit there. */
  public double earliest(int task, int machine) {
    return earliestFrom(task, machine, 0);
  }

  /** Likewise, but not before {@code from}. */
  public double earliestFrom(int task, int machine, double from) {
    double time = workload.time(task, machine);
    if (Double.isInfinite(time)) {
      return time;
    }
    int type = workload.problem().typeOf(machine);
    return profiles[machine].earliest(
        Math.max(from, workload.ready(task, machine, machineOf, start)),
        time,
        requests.cpu(task, type),
        requests.memory(task, type),
        Double.POSITIVE_INFINITY);
  }

  /** Puts a task that has no place yet where there is room for it. */
  public void place(int task, int machine, double at) {
    machineOf[task] = machine;
    start[task] = at;
    hold(task, 1);
  }

  /** Takes a task out again. */
  public void remove(int task) {
    hold(task, -1);
    machineOf[task] = -1;
  }

  private void hold(int task, int sign) {
    int machine = machineOf[task];
    int type = workload.problem().typeOf(machine);
    profiles[machine].hold(
        start[task],
        start[task] + workload.time(task, machine),
        sign * requests.cpu(task, type),
        sign * requests.memory(task, type));
  }

  public Timeline build() {
    return new Timeline(machineOf, start);
  }
}
