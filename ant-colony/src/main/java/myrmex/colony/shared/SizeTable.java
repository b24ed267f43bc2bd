package myrmex.colony.shared;

import java.util.Arrays;
import myrmex.colony.Requests;

/** What the tasks of each size ask of each type of VM. Tables are by type, and then by size. */
final class SizeTable {
  /** The sum of each size's {@link Sizes#work}. */
  final double[] work;

  /** The most work that one of its tasks gets done in a unit of time; 0 if none can run there. */
  final double[][] speed;

  final int[][] leastCpu;
  final int[][] leastMemory;

  /** The share of a VM times the time that all its tasks would take there; 0 if none can run. */
  final double[][] cpuTime;

  final double[][] memoryTime;

  SizeTable(Span span, Sizes sizes) {
    int types = span.problem.types();
    work = new double[sizes.count()];
    speed = new double[types][work.length];
    leastCpu = new int[types][work.length];
    leastMemory = new int[types][work.length];
    cpuTime = new double[types][work.length];
    memoryTime = new double[types][work.length];
    for (int size = 0; size < work.length; size++) {
      work[size] = Arrays.stream(sizes.members[size]).mapToDouble(task -> sizes.work[task]).sum();
      for (int type = 0; type < types; type++) {
        fill(span, sizes, size, type);
      }
    }
  }

  private void fill(Span span, Sizes sizes, int size, int type) {
    Requests requests = span.workload.requests();
    int cpu = Integer.MAX_VALUE;
    int memory = Integer.MAX_VALUE;
    double usableWork = 0;
    for (int task : sizes.members[size]) {
      double time = span.time(task, type);
      if (Double.isFinite(time) && sizes.work[task] > 0) {
        speed[type][size] = Math.max(speed[type][size], sizes.work[task] / time);
        cpu = Math.min(cpu, requests.cpu(task, type));
        memory = Math.min(memory, requests.memory(task, type));
        cpuTime[type][size] += time * requests.cpu(task, type);
        memoryTime[type][size] += time * requests.memory(task, type);
        usableWork += sizes.work[task];
      }
    }
    leastCpu[type][size] = cpu;
    leastMemory[type][size] = memory;
    if (usableWork > 0) {
      cpuTime[type][size] *= work[size] / usableWork / requests.cpuOfType(type);
      memoryTime[type][size] *= work[size] / usableWork / requests.memoryOfType(type);
    }
  }
}
