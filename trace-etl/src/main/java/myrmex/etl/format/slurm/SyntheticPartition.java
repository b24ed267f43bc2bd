package myrmex.etl.format.slurm;

import java.util.Arrays;
import java.util.Random;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;

/**
 * A partition of the generated cluster, which starts each job as early as those before it allow.
 */
final class SyntheticPartition {
  static final int CORES = 48;

  /** Where and when a job runs. The nodes are numbered from 0, in order. */
  record Placement(long start, int[] nodes) {}

  private final String name;
  private final String stem;

  /** For each node, when each of its slots becomes free, in order. */
  private final long[][] free;

  /** A slot is the smallest share of a node that a job can have. */
  SyntheticPartition(String name, String stem, int nodes, int slots) {
    this.name = name;
    this.stem = stem;
    this.free = new long[nodes][slots];
  }

  String name() {
    return name;
  }

  int coresOfSlot() {
    return CORES / free[0].length;
  }

  /** The earliest place for a job with so many slots on each of so many nodes. */
  Placement find(long submit, int nodes, int slots, Random random) {
    long[] ready = new long[free.length];
    int first = random.nextInt(free.length);
    for (int node = 0; node < free.length; node++) {
      ready[node] =
          Math.max(submit, free[node][slots - 1]) * free.length + (node + first) % free.length;
    }
    Arrays.sort(ready);
    int[] chosen = new int[nodes];
    Arrays.setAll(chosen, i -> Math.floorMod(ready[i] - first, free.length));
    Arrays.sort(chosen);
    return new Placement(ready[nodes - 1] / free.length, chosen);
  }

  /** Takes the slots that became free last, so that the others stay free for earlier starts. */
  void occupy(Placement place, int slots, long end) {
    for (int node : place.nodes()) {
      int taken = 0;
      for (int slot = free[node].length - 1; taken < slots; slot--) {
        if (free[node][slot] <= place.start()) {
          free[node][slot] = end;
          taken++;
        }
      }
      Arrays.sort(free[node]);
    }
  }

  /** As Slurm abbreviates it. */
  String nodeList(int... nodes) {
    StringJoiner ranges = new StringJoiner(",");
    for (int from = 0, to = 0; from < nodes.length; from = ++to) {
      while (to + 1 < nodes.length && nodes[to + 1] == nodes[to] + 1) {
        to++;
      }
      ranges.add(number(nodes[from]) + (to > from ? "-" + number(nodes[to]) : ""));
    }
    return nodes.length == 1 ? stem + ranges : stem + "[" + ranges + "]";
  }

  private static String number(int node) {
    return StringUtils.leftPad(Integer.toString(node + 1), 3, '0');
  }
}
