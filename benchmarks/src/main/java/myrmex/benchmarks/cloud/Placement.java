package myrmex.benchmarks.cloud;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A schedule that has passed the benchmark's own check, and its figures. It uses nothing of Myrmex,
 * and takes only each task's VM and start on trust.
 */
final class Placement {
  /** The share by which a start may come too early, for the rounding of doubles. */
  private static final double EARLY = 1e-12;

  /** Myrmex drops a request's digits below this share of the largest VM. */
  private static final double FINEST_REQUEST = 1e-8;

  private static final double HOUR = 3600;

  private final Case instance;
  private final int[] vm;
  private final double[] start;
  private final Map<Integer, List<Integer>> byStartOnVm;

  /** Throws an {@link IllegalStateException} that names the first broken rule. */
  Placement(Case instance, int[] vm, double[] start) {
    this.instance = instance;
    this.vm = vm;
    this.start = start;
    for (int job = 0; job < instance.jobs().size(); job++) {
      require(vm[job] >= 0, job, "is missing");
      require(Double.isFinite(end(job)), job, "does not fit its VM");
      require(isPast(instance.jobs().get(job).release(), job), job, "starts before its release");
    }
    for (Case.Edge edge : instance.edges()) {
      double transfer = vm[edge.parent()] == vm[edge.child()] ? 0 : edge.seconds();
      require(
          isPast(end(edge.parent()) + transfer, edge.child()),
          edge.child(),
          "starts before its parent's data has come");
    }
    byStartOnVm =
        IntStream.range(0, vm.length)
            .boxed()
            .sorted(Comparator.comparingDouble(job -> start[job]))
            .collect(Collectors.groupingBy(job -> vm[job]));
    double cpuUnit =
        FINEST_REQUEST * instance.vms().stream().mapToDouble(Vm::cpu).max().orElseThrow();
    double memoryUnit =
        FINEST_REQUEST * instance.vms().stream().mapToDouble(Vm::memory).max().orElseThrow();
    byStartOnVm.forEach(
        (number, jobs) -> requireRoom(instance.vms().get(number), jobs, cpuUnit, memoryUnit));
  }

  /** Reads an {@code assignment.csv}. */
  static Placement read(Case instance, Path file) throws IOException {
    Map<String, Integer> jobs = new HashMap<>();
    instance.jobs().forEach(job -> jobs.put(job.id(), jobs.size()));
    Map<String, Integer> vms = new HashMap<>();
    instance.vms().forEach(vm -> vms.put(vm.name(), vms.size()));
    int[] vm = new int[jobs.size()];
    Arrays.fill(vm, -1);
    double[] start = new double[jobs.size()];
    try (CsvReader<NamedCsvRecord> rows = CsvReader.builder().ofNamedCsvRecord(file)) {
      for (NamedCsvRecord row : rows) {
        Integer job = jobs.remove(row.getField("task"));
        if (job == null) {
          throw new IllegalStateException(row.getField("task") + " is unknown, or placed twice");
        }
        vm[job] = vms.getOrDefault(row.getField("machine"), -1);
        start[job] = Double.parseDouble(row.getField("start"));
      }
    }
    return new Placement(instance, vm, start);
  }

  private void requireRoom(Vm host, List<Integer> byStart, double cpuUnit, double memoryUnit) {
    Queue<Integer> running = new PriorityQueue<>(Comparator.comparingDouble(this::end));
    double cpu = 0;
    double memory = 0;
    for (int job : byStart) {
      running.add(job);
      cpu += instance.jobs().get(job).cpuOn(host);
      memory += instance.jobs().get(job).memoryOn(host);
      while (!running.isEmpty() && isPast(end(running.element()), job)) {
        Job ended = instance.jobs().get(running.remove());
        cpu -= ended.cpuOn(host);
        memory -= ended.memoryOn(host);
      }
      require(cpu <= host.cpu() + running.size() * cpuUnit, job, "overfills the CPU of its VM");
      require(
          memory <= host.memory() + running.size() * memoryUnit,
          job,
          "overfills the memory of its VM");
    }
  }

  private boolean isPast(double time, int job) {
    return time * (1 - EARLY) <= start[job];
  }

  private void require(boolean rule, int job, String otherwise) {
    if (!rule) {
      throw new IllegalStateException(
          instance.name() + ": task " + instance.jobs().get(job).id() + " " + otherwise);
    }
  }

  int vm(int job) {
    return vm[job];
  }

  double start(int job) {
    return start[job];
  }

  double end(int job) {
    return start[job] + instance.time(job, vm[job]);
  }

  double makespan() {
    return IntStream.range(0, vm.length).mapToDouble(this::end).max().orElseThrow();
  }

  double meanWait() {
    return IntStream.range(0, vm.length)
        .mapToDouble(job -> start[job] - instance.jobs().get(job).release())
        .average()
        .orElseThrow();
  }

  int vmsUsed() {
    return byStartOnVm.size();
  }

  /** With each VM paid from its first start to its last end, in whole hours. */
  double hourlyCost() {
    double cost = 0;
    for (List<Integer> jobs : byStartOnVm.values()) {
      int first = jobs.get(0);
      double span = jobs.stream().mapToDouble(this::end).max().orElseThrow() - start[first];
      cost += Math.ceil(span / HOUR * (1 - EARLY)) * instance.vms().get(vm[first]).pricePerHour();
    }
    return cost;
  }
}
