package myrmex.colony.heuristic;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import myrmex.colony.Problem;
import myrmex.colony.Requests;
import myrmex.colony.Workload;

/**
 * The distinct requests of a workload, as the leaves of a k-d tree. Tasks of one size have the same
 * requests and may use the same machines. The root is node 1, and node n has the children 2n and 2n
 * + 1.
 */
final class Sizes {
  /** Both requests of a task that takes a whole machine. */
  private static final int WHOLE = Integer.MAX_VALUE;

  private final Problem problem;
  private final Dispatcher.Preference preference;
  private final int[] sizeOf;
  private final int[] example;
  private final int leaves;

  /** For each node, the least requests of the sizes below it. */
  private final int[] leastCpu;

  private final int[] leastMemory;

  private final boolean[] hasWhole;

  Sizes(Workload workload, Dispatcher.Preference preference) {
    problem = workload.problem();
    this.preference = preference;
    Requests requests = workload.requests();
    sizeOf = new int[workload.tasks()];
    IntArrayList firsts = new IntArrayList();
    Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
    for (int task = 0; task < sizeOf.length; task++) {
      sizeOf[task] = numbers.computeIfAbsent(key(requests, task, numbers), k -> numbers.size());
    }
    int[] first = new int[numbers.size()];
    Arrays.fill(first, -1);
    for (int task = 0; task < sizeOf.length; task++) {
      if (first[sizeOf[task]] < 0) {
        first[sizeOf[task]] = task;
        firsts.add(task);
      }
    }
    example = firsts.toIntArray();
    leaves = Math.max(1, Integer.highestOneBit(example.length - 1) << 1);
    split(requests, 0, leaves, true);
    leastCpu = new int[2 * leaves];
    leastMemory = new int[2 * leaves];
    hasWhole = new boolean[2 * leaves];
    Arrays.fill(leastCpu, WHOLE);
    Arrays.fill(leastMemory, WHOLE);
    for (int size = 0; size < example.length; size++) {
      first[sizeOf[example[size]]] = size;
      hasWhole[leaves + size] = requests.takesWholeMachine(example[size]);
      leastCpu[leaves + size] = cpu(requests, example[size]);
      leastMemory[leaves + size] = memory(requests, example[size]);
    }
    Arrays.setAll(sizeOf, task -> first[sizeOf[task]]);
    for (int node = leaves - 1; node > 0; node--) {
      hasWhole[node] = hasWhole[2 * node] || hasWhole[2 * node + 1];
      leastCpu[node] = Math.min(leastCpu[2 * node], leastCpu[2 * node + 1]);
      leastMemory[node] = Math.min(leastMemory[2 * node], leastMemory[2 * node + 1]);
    }
  }

  /** The requests; made distinct, below 0, for each type that has the room but is ruled out. */
  private long key(Requests requests, int task, Long2IntOpenHashMap numbers) {
    long key = (long) cpu(requests, task) << 32 | memory(requests, task);
    for (int type = 0; type < problem.types(); type++) {
      if (requests.cpu(task, type) <= requests.cpuOfType(type)
          && requests.memory(task, type) <= requests.memoryOfType(type)
          && !mayUse(task, type)) {
        key = ~((long) numbers.computeIfAbsent(key, k -> numbers.size()) << 32 | type);
      }
    }
    return key;
  }

  private static int cpu(Requests requests, int task) {
    return requests.takesWholeMachine(task) ? WHOLE : requests.cpu(task, 0);
  }

  private static int memory(Requests requests, int task) {
    return requests.takesWholeMachine(task) ? WHOLE : requests.memory(task, 0);
  }

  private void split(Requests requests, int from, int width, boolean byCpu) {
    int to = Math.min(example.length, from + width);
    if (to - from > 1) {
      long[] keyed = new long[to - from];
      for (int i = from; i < to; i++) {
        int request = byCpu ? cpu(requests, example[i]) : memory(requests, example[i]);
        keyed[i - from] = (long) request << 32 | example[i];
      }
      Arrays.sort(keyed);
      for (int i = from; i < to; i++) {
        example[i] = (int) keyed[i - from];
      }
      split(requests, from, width / 2, !byCpu);
      split(requests, from + width / 2, width / 2, !byCpu);
    }
  }

  /** How many there are. */
  int count() {
    return example.length;
  }

  int of(int task) {
    return sizeOf[task];
  }

  boolean mayUse(int task, int type) {
    return preference.allows(task, type) && Double.isFinite(problem.timeOnType(task, type));
  }

  /** The node of size 0. */
  int leaves() {
    return leaves;
  }

  /** False if no size below the node fits this room. */
  boolean mayFit(int node, int cpu, int memory, boolean isEmpty) {
    return (leastCpu[node] <= cpu && leastMemory[node] <= memory) || (isEmpty && hasWhole[node]);
  }
}
