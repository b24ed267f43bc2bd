package myrmex.colony.rental;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.Serializable;
import java.util.Arrays;
import myrmex.colony.Indices;
import myrmex.colony.Requests;

/**
 * Independent tasks in groups that are alike: in their requests, in the types that they may use,
 * and in the type that is cheapest for them. A task's worth is the least that it would be charged.
 */
final class Bag implements Serializable {
  private static final long serialVersionUID = 1L;

  static final int MOST_TYPES = 256;
  private static final int MOST_GROUPS = 600;
  private static final int FLOAT_BITS = 31;

  final double lastRelease;
  final int[] groupOf;
  final double[] worth;

  /** The tasks that take time, group by group, and in each by release plus time. */
  final int[] tasks;

  /** Where each group begins in {@link #tasks}, and where the last one ends. */
  final int[] first;

  /** By type and group, the worth that one task gets done in a unit of time; 0 if none may run. */
  final double[][] pace;

  /** By type and group, the largest request. */
  final int[][] cpu;

  final int[][] memory;

  Bag(Terms terms, AreaPrices prices) {
    lastRelease = Arrays.stream(terms.head()).max().orElseThrow();
    worth = new double[terms.tasks()];
    long[] family = new long[worth.length];
    for (int task = 0; task < worth.length; task++) {
      family[task] = appraise(terms, prices, task);
    }
    groupOf = new int[worth.length];
    int groups = group(terms, family, 0);
    for (int dropped = 16; groups > MOST_GROUPS && dropped <= FLOAT_BITS + 1; dropped++) {
      groups = group(terms, family, dropped);
    }
    int[] byTime =
        Arrays.stream(
                Indices.sortedBy(worth.length, task -> terms.head()[task] + terms.shortest()[task]))
            .filter(task -> terms.shortest()[task] > 0)
            .toArray();
    int[][] members =
        Indices.members(Arrays.stream(byTime).map(task -> groupOf[task]).toArray(), groups);
    tasks = Arrays.stream(members).flatMapToInt(Arrays::stream).map(i -> byTime[i]).toArray();
    first = new int[groups + 1];
    pace = new double[terms.types()][groups];
    cpu = new int[terms.types()][groups];
    memory = new int[terms.types()][groups];
    for (int group = 0; group < groups; group++) {
      first[group + 1] = first[group] + members[group].length;
      for (int type = 0; type < terms.types(); type++) {
        measure(terms, group, type);
      }
    }
  }

  int groups() {
    return first.length - 1;
  }

  /** Sets the task's worth, and returns a number for its types. */
  private long appraise(Terms terms, AreaPrices prices, int task) {
    long allowed = 0;
    int cheapest = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int type = 0; type < terms.types(); type++) {
      boolean allows = terms.allows(task, type);
      allowed = allowed * 1_000_003 + (allows ? 1 : 0);
      double charge = allows ? prices.charge(terms, task, type) : Double.POSITIVE_INFINITY;
      if (charge < least * (1 - 1e-6)) {
        least = charge;
        cheapest = type;
      }
    }
    // A task that costs nothing has to run all the same.
    worth[task] = least > 0 && Double.isFinite(least) ? least : 1e-30 * terms.shortest()[task];
    return allowed * 1_000_003 + cheapest;
  }

  /** Groups by family and by request without its last bits; without any, by nothing at all. */
  private int group(Terms terms, long[] family, int dropped) {
    Requests requests = terms.workload().requests();
    Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
    for (int task = 0; task < worth.length && numbers.size() <= MOST_GROUPS; task++) {
      long key = dropped > FLOAT_BITS ? 0 : family[task];
      key = key * 1_000_003 + ((long) Float.floatToIntBits(requests.cpu(task, 0)) >> dropped);
      key =
          key * 2_147_483_659L + ((long) Float.floatToIntBits(requests.memory(task, 0)) >> dropped);
      key = 2 * key + (requests.takesWholeMachine(task) ? 1 : 0);
      groupOf[task] = numbers.computeIfAbsent(key, unused -> numbers.size());
    }
    return numbers.size();
  }

  private void measure(Terms terms, int group, int type) {
    Requests requests = terms.workload().requests();
    double value = 0;
    double time = 0;
    for (int place = first[group]; place < first[group + 1]; place++) {
      int task = tasks[place];
      if (terms.allows(task, type)) {
        value += worth[task];
        time += terms.problem().timeOnType(task, type);
        cpu[type][group] = Math.max(cpu[type][group], requests.cpu(task, type));
        memory[type][group] = Math.max(memory[type][group], requests.memory(task, type));
      }
    }
    pace[type][group] = time > 0 ? value / time : 0;
  }
}
