package myrmex.colony.shared;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import myrmex.colony.Requests;

/**
 * Tasks in groups of equal or similar requests. The tasks of one size can use the same types, and
 * are quickest on the same one, unless there are too many such families.
 */
final class Sizes {
  private static final int MOST_FAMILIES = 256;

  /** For each task, its least time on a type that it can use. */
  final double[] work;

  /** The tasks of each size. */
  final int[][] members;

  private final Requests requests;

  /** For each task, the type of {@link #work}. */
  private final int[] fastest;

  /** Splits the families until there are {@code wanted} sizes, or each has one request. */
  Sizes(Span span, int wanted) {
    requests = span.workload.requests();
    work = new double[span.workload.tasks()];
    fastest = new int[work.length];
    PriorityQueue<Group> groups =
        new PriorityQueue<>(
            Comparator.comparingDouble(Group::spread).reversed().thenComparingInt(Group::first));
    families(span).forEach(tasks -> groups.add(group(tasks)));
    while (groups.size() < wanted && groups.element().spread() > 0) {
      Group widest = groups.remove();
      for (boolean lower : new boolean[] {true, false}) {
        groups.add(
            group(
                Arrays.stream(widest.tasks)
                    .filter(task -> (request(task, widest.byCpu) <= widest.cut) == lower)
                    .toArray()));
      }
    }
    members =
        groups.stream()
            .sorted(Comparator.comparingInt(Group::first))
            .map(group -> group.tasks)
            .toArray(int[][]::new);
  }

  private List<int[]> families(Span span) {
    Long2ObjectLinkedOpenHashMap<IntArrayList> families = new Long2ObjectLinkedOpenHashMap<>();
    for (int task = 0; task < work.length; task++) {
      long usable = 0;
      work[task] = Double.POSITIVE_INFINITY;
      for (int type = 0; type < span.problem.types(); type++) {
        double time = span.time(task, type);
        usable = usable * 1_000_003 + (Double.isFinite(time) ? 1 : 0);
        if (time < work[task]) {
          work[task] = time;
          fastest[task] = type;
        }
      }
      long key =
          2 * (usable * 1_000_003 + fastest[task]) + (requests.takesWholeMachine(task) ? 1 : 0);
      if (families.size() >= MOST_FAMILIES && !families.containsKey(key)) {
        key = -1;
      }
      families.computeIfAbsent(key, unused -> new IntArrayList()).add(task);
    }
    List<int[]> all = new ArrayList<>();
    families.values().forEach(tasks -> all.add(tasks.toIntArray()));
    return all;
  }

  private int request(int task, boolean cpu) {
    return cpu ? requests.cpu(task, fastest[task]) : requests.memory(task, fastest[task]);
  }

  /** Tasks, and where to cut them in two. */
  private static final class Group {
    int[] tasks = {};
    boolean byCpu;
    int cut;

    /** The work that is overlooked if every task counts as having the least request. */
    double spread;

    double spread() {
      return spread;
    }

    int first() {
      return tasks[0];
    }
  }

  private Group group(int[] tasks) {
    Group group = new Group();
    group.tasks = tasks;
    int type = fastest[tasks[0]];
    for (boolean cpu : new boolean[] {true, false}) {
      int least = Integer.MAX_VALUE;
      int most = 0;
      double time = 0;
      double held = 0;
      for (int task : tasks) {
        int request = request(task, cpu);
        least = Math.min(least, request);
        most = Math.max(most, request);
        time += work[task];
        held += work[task] * request;
      }
      double spread =
          (held - time * least) / (cpu ? requests.cpuOfType(type) : requests.memoryOfType(type));
      if (least < most && spread > group.spread) {
        group.spread = spread;
        group.byCpu = cpu;
        group.cut = (int) Math.max(least, Math.min(most - 1, held / time));
      }
    }
    return group;
  }

  int count() {
    return members.length;
  }
}
