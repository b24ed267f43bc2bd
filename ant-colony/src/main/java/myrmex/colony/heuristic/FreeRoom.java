package myrmex.colony.heuristic;

import java.util.Arrays;
import myrmex.colony.Problem;
import myrmex.colony.Requests;
import myrmex.colony.Workload;

/** The CPU and memory that each machine has free at one instant. Machines begin closed. */
public final class FreeRoom {
  private static final int CLOSED = -1;

  private final Problem problem;
  private final Requests requests;
  private final int[] leafOf;

  /** For each type, a binary tree over its machines: the most that one below each node has free. */
  private final int[][] cpu;

  private final int[][] memory;

  public FreeRoom(Workload workload) {
    problem = workload.problem();
    requests = workload.requests();
    leafOf = new int[problem.machines()];
    cpu = new int[problem.types()][];
    memory = new int[problem.types()][];
    for (int type = 0; type < cpu.length; type++) {
      int[] machines = problem.machinesOf(type);
      int leaves = Math.max(1, Integer.highestOneBit(machines.length - 1) << 1);
      cpu[type] = new int[2 * leaves];
      Arrays.fill(cpu[type], CLOSED);
      memory[type] = cpu[type].clone();
      for (int place = 0; place < machines.length; place++) {
        leafOf[machines[place]] = leaves + place;
      }
    }
  }

  public void open(int machine) {
    int type = problem.typeOf(machine);
    set(machine, requests.cpuOfType(type), requests.memoryOfType(type));
  }

  public void take(int task, int machine) {
    int type = problem.typeOf(machine);
    set(
        machine,
        cpu(machine) - requests.cpu(task, type),
        memory(machine) - requests.memory(task, type));
  }

  public void giveBack(int task, int machine) {
    int type = problem.typeOf(machine);
    set(
        machine,
        cpu(machine) + requests.cpu(task, type),
        memory(machine) + requests.memory(task, type));
  }

  private void set(int machine, int freeCpu, int freeMemory) {
    set(cpu[problem.typeOf(machine)], leafOf[machine], freeCpu);
    set(memory[problem.typeOf(machine)], leafOf[machine], freeMemory);
  }

  private static void set(int[] tree, int leaf, int value) {
    int most = value;
    for (int node = leaf; node > 0 && tree[node] != most; node /= 2) {
      tree[node] = most;
      most = Math.max(most, tree[node ^ 1]);
    }
  }

  public int cpu(int machine) {
    return cpu[problem.typeOf(machine)][leafOf[machine]];
  }

  public int memory(int machine) {
    return memory[problem.typeOf(machine)][leafOf[machine]];
  }

  public boolean isEmpty(int machine) {
    int type = problem.typeOf(machine);
    return cpu(machine) == requests.cpuOfType(type)
        && memory(machine) == requests.memoryOfType(type);
  }

  public boolean holds(int task, int machine) {
    int type = problem.typeOf(machine);
    return requests.cpu(task, type) <= cpu(machine)
        && requests.memory(task, type) <= memory(machine);
  }

  /** The first machine of the type with room for the task, or -1. */
  public int firstFit(int task, int type) {
    int leaf =
        firstFit(cpu[type], memory[type], 1, requests.cpu(task, type), requests.memory(task, type));
    return leaf < 0 ? -1 : problem.machinesOf(type)[leaf - cpu[type].length / 2];
  }

  private static int firstFit(int[] cpu, int[] memory, int node, int needsCpu, int needsMemory) {
    if (cpu[node] < needsCpu || memory[node] < needsMemory) {
      return -1;
    }
    if (2 * node >= cpu.length) {
      return node;
    }
    int left = firstFit(cpu, memory, 2 * node, needsCpu, needsMemory);
    return left >= 0 ? left : firstFit(cpu, memory, 2 * node + 1, needsCpu, needsMemory);
  }
}
