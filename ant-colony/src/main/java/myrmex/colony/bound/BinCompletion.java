package myrmex.colony.bound;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import myrmex.colony.bound.TaskGroups.Pattern;

/**
 * A complete search for a schedule within a trial makespan, one machine at a time. Each machine
 * takes the longest task left, so machines of a type are never permuted, and equal tasks neither.
 *
 * <p>Whatever the prices, the machines together can fall short of their most valuable patterns by
 * no more than {@link PriceTable#surplus}. The same holds for idle time. Both prune.
 */
final class BinCompletion {
  /** The search recurses once for each task and twice for each machine. */
  static final int MOST_TASKS = 600;

  private final TaskGroups groups;
  private final long trial;
  private final Bracket bracket;
  private final WorkMeter meter;
  private final PriceTable table;
  private final long[] size;
  private final int[] tasksLeft;
  private final int[] machinesLeft;

  /** The groups of the tasks placed so far, in order. */
  private final int[] placed;

  /** For each machine in use, its type and where its tasks start in {@link #placed}. */
  private final int[] typeOf;

  private final int[] start;
  private int tasks;
  private int machines;
  private long spareValue;
  private long spareTime;
  private long end;

  BinCompletion(Instance instance, long trial, long[] prices, Bracket bracket, WorkMeter meter) {
    this.trial = trial;
    this.bracket = bracket;
    this.meter = meter;
    groups = new TaskGroups(instance, 1, trial, meter);
    int shift = 0;
    while (trial >> shift > Math.min(8192, PriceTable.mostRoom(groups) / 2)) {
      shift++;
    }
    table = new PriceTable(groups, trial, shift, meter);
    table.fill(groups.pricesByGroup(prices), groups.count, trial);
    size = groups.shortestTimes();
    tasksLeft = groups.count.clone();
    machinesLeft = instance.machines().clone();
    placed = new int[instance.tasks()];
    typeOf = new int[instance.tasks()];
    start = new int[instance.tasks() + 1];
    spareValue = table.surplus(machinesLeft);
    spareTime = trial * Arrays.stream(machinesLeft).sum();
    for (int group = 0; group < size.length; group++) {
      spareTime -= size[group] * tasksLeft[group];
    }
  }

  /** Tells the bracket what it finds within this much work, and says whether that is settled. */
  boolean run(long work) {
    end = meter.total() + work;
    if (spareValue < 0) {
      bracket.excludeByPrices(trial, groups.pricesByTask(table.price));
    } else if (openMachine(0)) {
      bracket.excludeBySearch(trial);
    }
    return trial < bracket.lower() || trial >= bracket.upper();
  }

  /** True if no completion exists. False ends the search: it has a schedule, or must stop. */
  private boolean openMachine(int from) {
    int first = from;
    while (first < size.length && tasksLeft[first] == 0) {
      first++;
    }
    if (first == size.length) {
      offerSchedule();
      return false;
    }
    long sizeLeft = 0;
    for (int group = first; group < size.length; group++) {
      sizeLeft += size[group] * tasksLeft[group];
    }
    meter.add(size.length - first);
    for (int type = 0; type < machinesLeft.length; type++) {
      long room = trial - groups.time[type][first];
      if (machinesLeft[type] > 0 && room >= 0) {
        machinesLeft[type]--;
        typeOf[machines] = type;
        start[machines++] = tasks;
        tasksLeft[first]--;
        placed[tasks++] = first;
        long loss = (long) table.best(type, 0, trial) - table.price[first];
        if (!extend(type, first, room, loss, trial - size[first], sizeLeft - size[first])) {
          return false;
        }
        tasksLeft[placed[--tasks]]++;
        machines--;
        machinesLeft[type]++;
      }
    }
    return true;
  }

  /**
   * Tries every way to add tasks of group {@code from} or later to the open machine.
   *
   * @param loss how far its tasks' prices fall short of the most valuable pattern's
   * @param idle the trial less its tasks' shortest times
   * @param sizeLeft the sum of the shortest times of the tasks that it may still take
   */
  private boolean extend(int type, int from, long room, long loss, long idle, long sizeLeft) {
    long[] time = groups.time[type];
    boolean full = true;
    int group = from;
    for (long rest = sizeLeft; group < time.length; rest -= size[group] * tasksLeft[group++]) {
      if (tasksLeft[group] > 0 && time[group] <= room) {
        full = false;
        if (idle - rest > spareTime || loss - table.best(type, group, room) > spareValue) {
          break;
        }
        long roomAfter = room - time[group];
        long lossAfter = loss - table.price[group];
        if (lossAfter - table.best(type, group, roomAfter) <= spareValue) {
          tasksLeft[group]--;
          placed[tasks++] = group;
          if (!extend(type, group, roomAfter, lossAfter, idle - size[group], rest - size[group])) {
            return false;
          }
          tasksLeft[placed[--tasks]]++;
        }
      }
    }
    if (!meter.add(25 + 3L * (group - from)) || meter.total() > end) {
      return false;
    }
    if (!full || loss > spareValue || idle > spareTime || dominated(type, room)) {
      return true;
    }
    spareValue -= loss;
    spareTime -= idle;
    boolean exhausted = openMachine(placed[start[machines - 1]]);
    spareValue += loss;
    spareTime += idle;
    return exhausted;
  }

  /**
   * Martello and Toth's dominance: a task left out fits the open machine in place of none, one or
   * two of its later tasks, which in turn would fit wherever that task goes.
   */
  private boolean dominated(int type, long room) {
    long[] time = groups.time[type];
    int first = start[machines - 1];
    int steps = 0;
    boolean found = false;
    for (int out = placed[first]; out < placed[tasks - 1] && !found; out++, steps++) {
      if (tasksLeft[out] == 0) {
        continue;
      }
      long excess = time[out] - room;
      found = excess <= 0;
      for (int i = tasks - 1; i > first && placed[i] > out && !found; i--, steps++) {
        found = time[placed[i]] >= excess && covers(out, placed[i], -1);
        for (int j = tasks - 1; j > i && !found; j--, steps++) {
          found = time[placed[i]] + time[placed[j]] >= excess && covers(out, placed[i], placed[j]);
        }
      }
    }
    meter.add(3L * steps);
    return found;
  }

  /** Whether one or two tasks together take no longer than another, on each type that it fits. */
  private boolean covers(int group, int one, int otherOrNone) {
    for (long[] time : groups.time) {
      long together = time[one] + (otherOrNone < 0 ? 0 : time[otherOrNone]);
      if (time[group] <= trial && time[group] < together) {
        return false;
      }
    }
    return true;
  }

  private void offerSchedule() {
    start[machines] = tasks;
    List<Pattern> patterns = new ArrayList<>();
    for (int machine = 0; machine < machines; machine++) {
      int[] held = Arrays.copyOfRange(placed, start[machine], start[machine + 1]);
      patterns.add(new Pattern(typeOf[machine], held));
    }
    bracket.offer(groups.schedule(patterns));
  }
}
