package myrmex.colony.rental;

import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.colony.Requests;
import myrmex.colony.Timeline;
import myrmex.colony.timeline.Profile;

/**
 * The complete search for a few tasks. It finds the shortest span of every set of tasks on every
 * type, and then the cheapest split into such sets. That ignores releases and dependencies, so it
 * is a bound on any workload, and the optimum of one that has neither.
 */
final class Subsets {
  private static final double MOST_WORK = 6e7;
  private static final int WORK_OF_ORDER = 60;

  private final Terms terms;
  private final Requests requests;
  private final int all;
  private final double[][] span;
  private final double[][][] starts;

  /** For each VM in turn, its type, and the set that it takes of each set left to it. */
  private final int[] typeOfVm;

  private final int[][] taken;
  private double[] cost;

  static boolean isSmall(Terms terms) {
    double orders = 1;
    double splits = 1;
    for (int task = 1; task <= Math.min(terms.tasks(), 20); task++) {
      orders *= terms.workload().requests().canShare() ? task : 2;
      splits *= 3;
    }
    return WORK_OF_ORDER * orders * terms.types() + splits * vms(terms).length <= MOST_WORK;
  }

  private static int[] vms(Terms terms) {
    return IntStream.range(0, terms.types())
        .flatMap(
            type ->
                IntStream.range(0, Math.min(terms.quota(type), terms.tasks())).map(unused -> type))
        .toArray();
  }

  Subsets(Terms terms) {
    this.terms = terms;
    requests = terms.workload().requests();
    all = (1 << terms.tasks()) - 1;
    span = new double[terms.types()][all + 1];
    starts = new double[terms.types()][all + 1][];
    for (int type = 0; type < span.length; type++) {
      Arrays.fill(span[type], Double.POSITIVE_INFINITY);
      Profile profile = new Profile(requests.cpuOfType(type), requests.memoryOfType(type));
      extend(type, profile, 0, 0, new double[terms.tasks()], requests.canShare());
    }
    typeOfVm = vms(terms);
    taken = new int[typeOfVm.length][all + 1];
    cost = new double[all + 1];
    Arrays.fill(cost, 1, all + 1, Double.POSITIVE_INFINITY);
    for (int vm = 0; vm < typeOfVm.length; vm++) {
      addVm(vm);
    }
  }

  /** Some order, with each task as early as it can be, gives a set's shortest span. */
  private void extend(
      int type, Profile profile, int set, double end, double[] start, boolean everyOrder) {
    if (end < span[type][set]) {
      span[type][set] = end;
      starts[type][set] = start.clone();
    }
    for (int task = 0; task < start.length; task++) {
      boolean isNext = everyOrder ? (set & 1 << task) == 0 : 1 << task > set;
      if (isNext && terms.allows(task, type)) {
        double time = terms.problem().timeOnType(task, type);
        int cpu = requests.cpu(task, type);
        int memory = requests.memory(task, type);
        double at = profile.earliest(0, time, cpu, memory, Double.POSITIVE_INFINITY);
        if (!terms.isLate(at + time)) {
          start[task] = at;
          profile.hold(at, at + time, cpu, memory);
          extend(type, profile, set | 1 << task, Math.max(end, at + time), start, everyOrder);
          profile.hold(at, at + time, -cpu, -memory);
        }
      }
    }
  }

  private void addVm(int vm) {
    int type = typeOfVm[vm];
    double[] next = cost.clone();
    for (int own = 1; own <= all; own++) {
      if (Double.isFinite(span[type][own])) {
        double rent = terms.rent(type, span[type][own]);
        int others = all & ~own;
        for (int rest = others; rest >= 0; rest = rest == 0 ? -1 : (rest - 1) & others) {
          if (cost[rest] + rent < next[rest | own]) {
            next[rest | own] = cost[rest] + rent;
            taken[vm][rest | own] = own;
          }
        }
      }
    }
    cost = next;
  }

  /** Infinite if no split meets the deadline. */
  double cost() {
    return cost[all];
  }

  /** The split of a finite cost, with every VM starting at 0. */
  Timeline timeline() {
    int[] machineOf = new int[terms.tasks()];
    double[] start = new double[terms.tasks()];
    int[] used = new int[terms.types()];
    for (int vm = typeOfVm.length - 1, left = all; left != 0; vm--) {
      int type = typeOfVm[vm];
      int own = taken[vm][left];
      for (int task = 0; task < start.length; task++) {
        if ((own & 1 << task) != 0) {
          machineOf[task] = terms.machinesOf()[type][used[type]];
          start[task] = starts[type][own][task];
        }
      }
      used[type] += own == 0 ? 0 : 1;
      left &= ~own;
    }
    return new Timeline(machineOf, start);
  }
}
