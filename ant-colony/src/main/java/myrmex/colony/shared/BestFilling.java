package myrmex.colony.shared;

import java.util.Arrays;
import myrmex.colony.Indices;

/**
 * The most valuable set of tasks that one VM can run side by side: a knapsack with two dimensions,
 * by branch and bound. It finds a good set, and a value that no set passes.
 */
final class BestFilling {
  /** A branch is cut unless it may gain this share. */
  private static final double NEAR = 2e-4;

  private static final int BISECTIONS = 30;

  /** The sizes that are worth something, by falling worth for their weight. */
  private final int[] order;

  private final double[] worth;
  private final int[] cpu;
  private final int[] memory;
  private final int[] available;

  /** A unit of each resource weighs this much. */
  private double cpuWeight;

  private double memoryWeight;

  /** From each place in the order on, the most worth for a unit of CPU, and of memory. */
  private final double[] perCpu;

  private final double[] perMemory;

  private final int[] taken;
  private int nodesLeft;
  private double bestWorth;
  private double ceiling;

  /** How many tasks of each size the best set has. */
  final int[] best;

  /** Searches at most so many nodes. The arrays are by size. */
  BestFilling(
      double[] worth,
      int[] cpu,
      int[] memory,
      int[] available,
      int vmCpu,
      int vmMemory,
      int nodes) {
    this.worth = worth;
    this.cpu = cpu;
    this.memory = memory;
    this.available = available;
    taken = new int[worth.length];
    best = new int[worth.length];
    weigh(vmCpu, vmMemory);
    order =
        Arrays.stream(Indices.sortedBy(worth.length, size -> -worth[size] / weight(size)))
            .filter(size -> worth[size] > 0)
            .toArray();
    perCpu = new double[order.length + 1];
    perMemory = new double[order.length + 1];
    for (int place = order.length - 1; place >= 0; place--) {
      int size = order[place];
      perCpu[place] = Math.max(perCpu[place + 1], worth[size] / cpu[size]);
      perMemory[place] = Math.max(perMemory[place + 1], worth[size] / memory[size]);
    }
    nodesLeft = nodes;
    branch(0, vmCpu, vmMemory, 0);
  }

  /** Chooses the weights that give the lowest bound if tasks may be split. */
  private void weigh(int vmCpu, int vmMemory) {
    double low = 0;
    double high = 1;
    for (int step = 0; step < BISECTIONS; step++) {
      double middle = (low + high) / 2;
      cpuWeight = middle / vmCpu;
      memoryWeight = (1 - middle) / vmMemory;
      int top = 0;
      for (int size = 1; size < worth.length; size++) {
        if (worth[size] / weight(size) > worth[top] / weight(top)) {
          top = size;
        }
      }
      if ((double) cpu[top] / vmCpu > (double) memory[top] / vmMemory) {
        low = middle;
      } else {
        high = middle;
      }
    }
  }

  private double weight(int size) {
    return cpuWeight * cpu[size] + memoryWeight * memory[size];
  }

  /**
   * The most that the sizes from this place on can add. A product of 0 and infinity is no limit.
   */
  private double most(int place, int freeCpu, int freeMemory) {
    int size = order[place];
    double most = worth[size] / weight(size) * (cpuWeight * freeCpu + memoryWeight * freeMemory);
    double byCpu = perCpu[place] * freeCpu;
    double byMemory = perMemory[place] * freeMemory;
    most = byCpu < most ? byCpu : most;
    return byMemory < most ? byMemory : most;
  }

  private void branch(int from, int freeCpu, int freeMemory, double value) {
    if (value > bestWorth) {
      bestWorth = value;
      System.arraycopy(taken, 0, best, 0, taken.length);
    }
    for (int place = from; place < order.length; place++) {
      int size = order[place];
      if (cpu[size] > freeCpu || memory[size] > freeMemory) {
        continue;
      }
      double reach = value + most(place, freeCpu, freeMemory);
      if (reach <= bestWorth * (1 + NEAR) || nodesLeft <= 0) {
        ceiling = Math.max(ceiling, reach);
        return;
      }
      int fits = available[size];
      fits = cpu[size] == 0 ? fits : Math.min(fits, freeCpu / cpu[size]);
      fits = memory[size] == 0 ? fits : Math.min(fits, freeMemory / memory[size]);
      for (int count = fits; count > 0; count--) {
        if (nodesLeft-- <= 0) {
          ceiling = Math.max(ceiling, reach);
          break;
        }
        taken[size] = count;
        branch(
            place + 1,
            freeCpu - count * cpu[size],
            freeMemory - count * memory[size],
            value + count * worth[size]);
      }
      taken[size] = 0;
    }
  }

  /** No set is worth more. */
  double ceiling() {
    return Math.max(ceiling, bestWorth);
  }

  double worth() {
    return bestWorth;
  }

  int nodesLeft() {
    return nodesLeft;
  }
}
