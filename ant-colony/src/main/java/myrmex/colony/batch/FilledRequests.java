package myrmex.colony.batch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import myrmex.colony.Task;
import myrmex.core.Fleet;
import myrmex.core.TypedNumber;
import myrmex.core.VmType;

/**
 * What stands in for a trace's requests that are 0 or missing, with which any number of tasks would
 * share a VM.
 *
 * @param cpuTasks how many tasks have no CPU request
 * @param cpu the median of the positive CPU requests, or 0 if there is none; likewise for memory
 */
public record FilledRequests(int cpuTasks, double cpu, int memoryTasks, double memory) {
  /** Empty if every request is above 0. */
  public static Optional<FilledRequests> of(List<? extends Task> tasks) {
    double[] cpu = positive(tasks, Task::cpu);
    double[] memory = positive(tasks, Task::memory);
    return cpu.length == tasks.size() && memory.length == tasks.size()
        ? Optional.empty()
        : Optional.of(
            new FilledRequests(
                tasks.size() - cpu.length,
                median(cpu),
                tasks.size() - memory.length,
                median(memory)));
  }

  private static double[] positive(List<? extends Task> tasks, ToDoubleFunction<Task> request) {
    return tasks.stream().mapToDouble(request).filter(amount -> amount > 0).toArray();
  }

  /** The upper of two middle values, so that it is a request that some task makes. */
  private static double median(double[] values) {
    Arrays.sort(values);
    return values.length == 0 ? 0 : values[values.length / 2];
  }

  /** Whether one resource has no request to go by, so that tasks cannot share. */
  public boolean takeWholeVms() {
    return cpu == 0 || memory == 0;
  }

  /** The task's CPU request, or the median as far as a VM that has room for its memory allows. */
  public double cpuOf(Task task, Fleet fleet) {
    return task.cpu() > 0 || takeWholeVms()
        ? task.cpu()
        : Math.min(cpu, largest(fleet, 0, task.memory(), VmType::cpu));
  }

  /** Likewise, beside the CPU that {@link #cpuOf} gives. */
  public double memoryOf(Task task, Fleet fleet) {
    return task.memory() > 0 || takeWholeVms()
        ? task.memory()
        : Math.min(memory, largest(fleet, cpuOf(task, fleet), 0, VmType::memory));
  }

  private static double largest(
      Fleet fleet, double cpu, double memory, ToDoubleFunction<VmType> size) {
    return fleet.types().stream()
        .filter(type -> type.fits(cpu, memory))
        .mapToDouble(size)
        .max()
        .orElse(0);
  }

  /** What was done, as a clause for the user. */
  public String describe() {
    if (takeWholeVms()) {
      return "no task requests %s, so each takes a whole VM".formatted(cpu == 0 ? "CPU" : "memory");
    }
    List<String> parts = new ArrayList<>();
    if (cpuTasks > 0) {
      parts.add(clause("CPU", cpu, cpuTasks));
    }
    if (memoryTasks > 0) {
      parts.add(clause("memory", memory, memoryTasks));
    }
    return "the median request stands in for 0: " + String.join(", ", parts);
  }

  private static String clause(String resource, double amount, int tasks) {
    return String.format(
        Locale.ROOT,
        "%s %s for %,d %s",
        resource,
        TypedNumber.format(amount),
        tasks,
        tasks == 1 ? "task" : "tasks");
  }
}
