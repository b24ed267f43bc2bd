package myrmex.colony.heuristic;

import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;
import myrmex.colony.Problem;

/** The waiting tasks, by rank. A tree over their sizes finds the first that fits a machine. */
final class Backlog {
  static final int NONE = Integer.MAX_VALUE;

  private final Problem problem;
  private final Sizes sizes;
  private final int[] taskAt;
  private final IntHeapPriorityQueue[] ofSize;
  private final boolean[] gone;

  /** For each node of the sizes' tree, the lowest rank that waits below it. */
  private final int[] lowest;

  /** The machine that is being asked about. */
  private int type;

  private int cpu;
  private int memory;
  private boolean isEmpty;

  Backlog(Problem problem, Sizes sizes, int[] taskAt) {
    this.problem = problem;
    this.sizes = sizes;
    this.taskAt = taskAt;
    ofSize = new IntHeapPriorityQueue[sizes.count()];
    Arrays.setAll(ofSize, size -> new IntHeapPriorityQueue());
    gone = new boolean[taskAt.length];
    lowest = new int[2 * sizes.leaves()];
    Arrays.fill(lowest, NONE);
  }

  void add(int rank) {
    int size = sizes.of(taskAt[rank]);
    ofSize[size].enqueue(rank);
    for (int node = sizes.leaves() + size; node > 0 && rank < lowest[node]; node /= 2) {
      lowest[node] = rank;
    }
  }

  void remove(int rank) {
    gone[rank] = true;
    int size = sizes.of(taskAt[rank]);
    IntHeapPriorityQueue queue = ofSize[size];
    while (!queue.isEmpty() && gone[queue.firstInt()]) {
      queue.dequeueInt();
    }
    int node = sizes.leaves() + size;
    lowest[node] = queue.isEmpty() ? NONE : queue.firstInt();
    for (node /= 2; node > 0 && lowest[node] == rank; node /= 2) {
      lowest[node] = Math.min(lowest[2 * node], lowest[2 * node + 1]);
    }
  }

  /** The lowest rank that the machine has room for, or {@link #NONE}. */
  int first(FreeRoom room, int machine) {
    type = problem.typeOf(machine);
    cpu = room.cpu(machine);
    memory = room.memory(machine);
    isEmpty = room.isEmpty(machine);
    return first(1, NONE);
  }

  private int first(int node, int found) {
    if (lowest[node] >= found || !sizes.mayFit(node, cpu, memory, isEmpty)) {
      return found;
    }
    if (node >= sizes.leaves()) {
      return sizes.mayUse(taskAt[lowest[node]], type) ? lowest[node] : found;
    }
    int better = lowest[2 * node] <= lowest[2 * node + 1] ? 2 * node : 2 * node + 1;
    return first(better ^ 1, first(better, found));
  }
}
