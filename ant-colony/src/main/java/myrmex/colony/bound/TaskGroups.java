package myrmex.colony.bound;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The tasks with their times rounded down to whole units, and merged where those are equal on all
 * types, longest first. Whatever fits a machine still fits after the rounding, so a bound on the
 * groups holds for the tasks. A task that takes no time on some type is in no group.
 */
final class TaskGroups {
  /** What one machine of a type holds: a group's number for each task. */
  record Pattern(int type, int[] groups) {}

  final Instance instance;
  final long unit;

  /** By type and then by group, in units. */
  final long[][] time;

  /** How many tasks each group has. */
  final int[] count;

  private final List<List<Integer>> members = new ArrayList<>();

  /** Times that round to more than {@code longestTrial} does are all taken as equal. */
  TaskGroups(Instance instance, long unit, long longestTrial, WorkMeter meter) {
    this.instance = instance;
    this.unit = unit;
    long[][] rounded = new long[instance.tasks()][instance.types()];
    long[] sum = new long[instance.tasks()];
    List<Integer> order = new ArrayList<>();
    for (int task = 0; task < rounded.length; task++) {
      boolean free = false;
      for (int type = 0; type < instance.types(); type++) {
        rounded[task][type] = Math.min(instance.time()[type][task] / unit, longestTrial / unit + 1);
        sum[task] += rounded[task][type];
        free |= rounded[task][type] == 0;
      }
      if (!free) {
        order.add(task);
      }
      meter.add(200 + 30L * instance.types());
    }
    order.sort(
        (a, b) ->
            sum[a] != sum[b]
                ? Long.compare(sum[b], sum[a])
                : Arrays.compare(rounded[b], rounded[a]));
    for (int i = 0; i < order.size(); i++) {
      if (i == 0 || !Arrays.equals(rounded[order.get(i)], rounded[order.get(i - 1)])) {
        members.add(new ArrayList<>());
      }
      members.get(members.size() - 1).add(order.get(i));
      meter.add(100);
    }
    time = new long[instance.types()][members.size()];
    count = new int[members.size()];
    for (int group = 0; group < count.length; group++) {
      count[group] = members.get(group).size();
      for (int type = 0; type < time.length; type++) {
        time[type][group] = rounded[members.get(group).get(0)][type];
      }
    }
  }

  int size() {
    return count.length;
  }

  int fastestType(int group) {
    int fastest = 0;
    for (int type = 1; type < time.length; type++) {
      if (time[type][group] < time[fastest][group]) {
        fastest = type;
      }
    }
    return fastest;
  }

  long[] shortestTimes() {
    long[] shortest = new long[size()];
    for (int group = 0; group < size(); group++) {
      shortest[group] = time[fastestType(group)][group];
    }
    return shortest;
  }

  /**
   * About the plain LP's duals: each group's least weighted time, where a type's weight rises while
   * the groups that prefer it would load its machines more than the mean.
   */
  double[] plainPrices(long capacity, WorkMeter meter) {
    int[] machines = instance.machines();
    double[] weight = new double[machines.length];
    Arrays.fill(weight, 1);
    double[] prices = new double[size()];
    for (double step = 0.2; step > (machines.length == 1 ? 0.195 : 1e-4); step *= 0.95) {
      double[] load = new double[machines.length];
      for (int group = 0; group < size(); group++) {
        int cheapest = fastestType(group);
        for (int type = 0; type < machines.length; type++) {
          if (time[type][group] <= capacity
              && weight[type] * time[type][group] < weight[cheapest] * time[cheapest][group]) {
            cheapest = type;
          }
        }
        prices[group] = weight[cheapest] * time[cheapest][group];
        load[cheapest] += (double) time[cheapest][group] * count[group] / machines[cheapest];
      }
      double mean = Arrays.stream(load).average().orElseThrow();
      for (int type = 0; type < machines.length; type++) {
        weight[type] *= load[type] > mean ? 1 + step : 1 - step;
      }
      meter.add(100 + 5L * size() * machines.length);
    }
    return prices;
  }

  long[] pricesByTask(int[] groupPrices) {
    long[] prices = new long[instance.tasks()];
    for (int group = 0; group < size(); group++) {
      for (int task : members.get(group)) {
        prices[task] = groupPrices[group];
      }
    }
    return prices;
  }

  double[] pricesByGroup(long[] taskPrices) {
    double[] prices = new double[size()];
    for (int group = 0; group < size(); group++) {
      prices[group] = (double) taskPrices[members.get(group).get(0)];
    }
    return prices;
  }

  /** Gives each pattern a machine, and puts each task left over where it ends earliest. */
  int[] schedule(List<Pattern> patterns) {
    int[] typeOf = instance.typeOfEachMachine();
    int[] nextMachine = new int[instance.types()];
    for (int type = 1; type < nextMachine.length; type++) {
      nextMachine[type] = nextMachine[type - 1] + instance.machines()[type - 1];
    }
    int[] machineOf = new int[instance.tasks()];
    Arrays.fill(machineOf, -1);
    long[] load = new long[typeOf.length];
    int[] placed = new int[size()];
    for (Pattern pattern : patterns) {
      int machine = nextMachine[pattern.type()]++;
      for (int group : pattern.groups()) {
        int task = members.get(group).get(placed[group]++);
        machineOf[task] = machine;
        load[machine] += instance.time()[pattern.type()][task];
      }
    }
    for (int task = 0; task < machineOf.length; task++) {
      if (machineOf[task] < 0) {
        long earliest = Long.MAX_VALUE;
        for (int machine = 0; machine < load.length; machine++) {
          long taken = instance.time()[typeOf[machine]][task];
          if (taken != Instance.NEVER && load[machine] + taken < earliest) {
            earliest = load[machine] + taken;
            machineOf[task] = machine;
          }
        }
        load[machineOf[task]] = earliest;
      }
    }
    return machineOf;
  }
}
