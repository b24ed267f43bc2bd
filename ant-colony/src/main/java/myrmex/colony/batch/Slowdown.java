package myrmex.colony.batch;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import myrmex.colony.Task;
import myrmex.colony.Workload;
import myrmex.core.Fleet;
import myrmex.core.VmType;
import myrmex.core.dag.Dag;
import org.jspecify.annotations.Nullable;

/**
 * How much background load slows each VM: by its mean forecast over the window that the batch is
 * expected to take.
 */
public record Slowdown(LoadForecast forecast, Fleet fleet, double windowSeconds) {
  private static final int REFINEMENTS = 20;

  /**
   * Solves window = max(all work / all speed, longest chain / highest speed) by fixed-point
   * iteration, since the speeds depend on the window. Of the tasks that share VMs, work and speed
   * are weighted by CPU or by memory, whichever is scarcer.
   */
  static Slowdown of(
      LoadForecast forecast, NamedFleet named, List<? extends Task> tasks, @Nullable Dag dag) {
    Fleet fleet = named.fleet();
    boolean shared = !named.exclusive() && Workload.of(fleet, tasks).requests().canShare();
    double[] work = tasks.stream().mapToDouble(task -> workOf(task, fleet)).toArray();
    double whole = weighted(tasks, work, task -> shared && task.cpu() + task.memory() > 0 ? 0 : 1);
    double cpu = shared ? weighted(tasks, work, Task::cpu) : 0;
    double memory = shared ? weighted(tasks, work, Task::memory) : 0;
    double window = 0;
    for (int i = 0; i < REFINEMENTS; i++) {
      double total = 0;
      double totalCpu = 0;
      double totalMemory = 0;
      double quickest = 0;
      for (int row = 0; row < fleet.types().size(); row++) {
        VmType type = fleet.types().get(row);
        double speed = type.speed() * (1 - forecast.meanLoad(row, window));
        total += type.count() * speed;
        totalCpu += type.count() * speed * type.cpu();
        totalMemory += type.count() * speed * type.memory();
        quickest = Math.max(quickest, speed);
      }
      double sharing =
          Math.max(cpu == 0 ? 0 : cpu / totalCpu, memory == 0 ? 0 : memory / totalMemory);
      window = Math.max(whole / total + sharing, longestChain(tasks, work, dag, quickest));
    }
    return new Slowdown(forecast, fleet, window);
  }

  private static double weighted(
      List<? extends Task> tasks, double[] work, ToDoubleFunction<Task> weight) {
    return IntStream.range(0, work.length)
        .mapToDouble(task -> work[task] * weight.applyAsDouble(tasks.get(task)))
        .sum();
  }

  /** When the last task would end if each had a VM of this speed to itself. */
  private static double longestChain(
      List<? extends Task> tasks, double[] work, @Nullable Dag dag, double speed) {
    double[] end = new double[work.length];
    double last = 0;
    for (int place = 0; place < work.length; place++) {
      int task = dag == null ? place : dag.order()[place];
      double start = tasks.get(task).releaseSeconds();
      if (dag != null) {
        for (int parent : dag.parents(task)) {
          start = Math.max(start, end[parent]);
        }
      }
      end[task] = start + work[task] / speed;
      last = Math.max(last, end[task]);
    }
    return last;
  }

  private static double workOf(Task task, Fleet fleet) {
    return !Double.isNaN(task.durationSeconds())
        ? task.durationSeconds()
        : fleet.types().stream()
            .mapToDouble(type -> task.secondsOn(type.name()) * type.speed())
            .filter(Double::isFinite)
            .min()
            .orElse(0);
  }

  /** The share of each VM of this row of the fleet that other load takes. */
  public double load(int row) {
    return forecast.meanLoad(row, windowSeconds);
  }

  Fleet slowed() {
    return fleet.slowed(row -> 1 - load(row));
  }
}
