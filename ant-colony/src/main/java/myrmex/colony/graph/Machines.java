package myrmex.colony.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import myrmex.colony.Indices;
import myrmex.colony.Workload;

/**
 * The machines that a search may use, numbered anew. Machines of one type that open together form a
 * group, and are interchangeable. No group keeps more machines than there are tasks.
 */
final class Machines {
  final int count;

  /** Each machine's number in the workload. */
  final int[] number;

  /** The group of each machine of the workload that ever opens. */
  final int[] groupOfNumber;

  /** How many machines each group has in the workload. */
  final int[] size;

  final int[] type;
  final int[] group;
  final int[][] members;
  final int[] placeInGroup;
  final double[] opens;
  final double[] bandwidth;

  Machines(Workload workload) {
    record Kind(int type, double opens) {}
    Map<Kind, Integer> groups = new HashMap<>();
    size = new int[workload.machines()];
    int[] groupOf = new int[workload.machines()];
    List<Integer> kept = new ArrayList<>();
    for (int machine = 0; machine < workload.machines(); machine++) {
      if (workload.opens(machine) < Double.POSITIVE_INFINITY) {
        Kind kind = new Kind(workload.problem().typeOf(machine), workload.opens(machine));
        groupOf[machine] = groups.computeIfAbsent(kind, unused -> groups.size());
        if (size[groupOf[machine]]++ < workload.tasks()) {
          kept.add(machine);
        }
      }
    }
    count = kept.size();
    groupOfNumber = groupOf;
    number = kept.stream().mapToInt(Integer::intValue).toArray();
    type = Arrays.stream(number).map(workload.problem()::typeOf).toArray();
    group = Arrays.stream(number).map(machine -> groupOf[machine]).toArray();
    members = Indices.members(group, groups.size());
    placeInGroup = new int[count];
    Arrays.setAll(placeInGroup, machine -> Arrays.binarySearch(members[group[machine]], machine));
    opens = Arrays.stream(number).mapToDouble(workload::opens).toArray();
    bandwidth = Arrays.stream(type).mapToDouble(workload::bandwidth).toArray();
  }

  int groups() {
    return members.length;
  }

  /**
   * The mean over all pairs. A pair has the lower bandwidth: the i-th lowest counts n − 1 − i
   * times.
   */
  static double meanTimePerByte(Workload workload) {
    double[] links = new double[workload.machines()];
    int open = 0;
    for (int machine = 0; machine < links.length; machine++) {
      if (workload.opens(machine) < Double.POSITIVE_INFINITY) {
        links[open++] = workload.bandwidth(workload.problem().typeOf(machine));
      }
    }
    Arrays.sort(links, 0, open);
    double sum = 0;
    for (int i = 0; i < open; i++) {
      sum += (open - 1 - i) / links[i];
    }
    return sum / Math.max(1, open * (open - 1.0) / 2);
  }
}
