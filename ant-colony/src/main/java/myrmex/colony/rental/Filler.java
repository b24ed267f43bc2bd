package myrmex.colony.rental;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.BitSet;
import myrmex.colony.Problem;
import myrmex.colony.Requests;
import myrmex.colony.timeline.Profile;

/**
 * Fills one VM from a {@link Bag}. A task is followed by the longest of its group that ends in
 * time. Where there is none, a {@link Knapsack} fills the room anew.
 *
 * <p>With release times the clock runs from the VM's stop back to its start, and reads −time. A
 * release is then a time by which a task must end.
 */
final class Filler {
  /** Every so many tasks, the room is filled anew in any case. */
  private static final int RECONSIDER = 24;

  /** Times on this type may be out of order, so a few more tasks are looked at. */
  private static final int MOST_SKIPPED = 64;

  /**
   * What one VM runs.
   *
   * @param worth the sum of the tasks' own
   */
  record Filling(
      int type,
      int[] tasks,
      double[] starts,
      double span,
      double stop,
      double cost,
      double worth) {}

  private final Terms terms;
  private final Problem problem;
  private final Requests requests;
  private final Bag bag;
  private final int[] placeOf;
  private final BitSet left = new BitSet();
  private final int[] leftOfGroup;

  /** No task of the group is left before this place, or after that one. */
  private final int[] low;

  private final int[] high;
  private final double[] end;
  private final IntHeapPriorityQueue running;
  private final IntArrayList tasks = new IntArrayList();
  private final DoubleArrayList starts = new DoubleArrayList();
  private final IntArrayList candidates = new IntArrayList();
  private final Knapsack knapsack;
  private int tasksLeft;
  private long steps;

  private int type;
  private double horizon;
  private double now;
  private int freeCpu;
  private int freeMemory;

  /** Starts with no task left. */
  Filler(Terms terms, Bag bag) {
    this.terms = terms;
    this.bag = bag;
    problem = terms.problem();
    requests = terms.workload().requests();
    placeOf = new int[terms.tasks()];
    for (int place = 0; place < bag.tasks.length; place++) {
      placeOf[bag.tasks[place]] = place;
    }
    leftOfGroup = new int[bag.groups()];
    low = new int[bag.groups()];
    high = new int[bag.groups()];
    double[] ends = new double[terms.tasks()];
    end = ends;
    running = new IntHeapPriorityQueue((a, b) -> Double.compare(ends[a], ends[b]));
    knapsack = new Knapsack(bag);
  }

  long steps() {
    return steps + knapsack.steps();
  }

  int tasksLeft() {
    return tasksLeft;
  }

  /** Takes out all tasks that are left. */
  int[] takeAll() {
    int[] all = left.stream().map(place -> bag.tasks[place]).toArray();
    take(all);
    return all;
  }

  void giveBack(int[] given) {
    for (int task : given) {
      int group = bag.groupOf[task];
      int place = placeOf[task];
      boolean isFirst = leftOfGroup[group]++ == 0;
      low[group] = isFirst ? place : Math.min(low[group], place);
      high[group] = isFirst ? place : Math.max(high[group], place);
      left.set(place);
    }
    tasksLeft += given.length;
  }

  void take(int[] taken) {
    for (int task : taken) {
      take(task);
    }
  }

  private void take(int task) {
    int group = bag.groupOf[task];
    left.clear(placeOf[task]);
    tasksLeft--;
    if (--leftOfGroup[group] > 0) {
      low[group] = left.nextSetBit(low[group]);
      high[group] = left.previousSetBit(high[group]);
    }
  }

  /**
   * Takes the tasks for one VM.
   *
   * @param appeal what each group is worth to it in a unit of time
   * @param thrift from 0 to 1: how much of its worth room keeps if it is left to smaller tasks
   */
  Filling fill(int vmType, double span, double[] appeal, double thrift) {
    type = vmType;
    double first = isMirrored() ? -Math.min(terms.deadline(), bag.lastRelease + span) : 0;
    now = first;
    horizon = first + span;
    freeCpu = requests.cpuOfType(type);
    freeMemory = requests.memoryOfType(type);
    tasks.clear();
    starts.clear();
    candidates.clear();
    for (int group = 0; group < appeal.length; group++) {
      if (appeal[group] > 0 && leftOfGroup[group] > 0) {
        candidates.add(group);
      }
    }
    steps += appeal.length / 16;
    refill(appeal, thrift);
    IntArrayList ended = new IntArrayList();
    for (int since = 0; !running.isEmpty(); ) {
      now = end[running.firstInt()];
      ended.clear();
      while (!running.isEmpty() && end[running.firstInt()] <= now) {
        int task = running.dequeueInt();
        ended.add(task);
        freeCpu += requests.cpu(task, type);
        freeMemory += requests.memory(task, type);
      }
      boolean followed = ++since < RECONSIDER;
      for (int i = 0; i < ended.size() && followed; i++) {
        followed = begin(bag.groupOf[ended.getInt(i)]);
      }
      if (!followed) {
        since = 0;
        refill(appeal, thrift);
      }
    }
    double worth = 0;
    for (int i = 0; i < tasks.size(); i++) {
      worth += bag.worth[tasks.getInt(i)];
    }
    double used = now - first;
    return new Filling(
        type,
        tasks.toIntArray(),
        starts.toDoubleArray(),
        used,
        isMirrored() ? -first : now,
        terms.rent(type, used),
        worth);
  }

  private void refill(double[] appeal, double thrift) {
    for (boolean whole = false; !whole; ) {
      int kept = 0;
      for (int i = 0; i < candidates.size(); i++) {
        int group = candidates.getInt(i);
        if (leftOfGroup[group] > 0 && endsInTime(low[group])) {
          candidates.set(kept++, group);
        }
      }
      steps += candidates.size() / 16;
      candidates.size(kept);
      IntArrayList chosen =
          knapsack.choose(type, candidates, appeal, leftOfGroup, freeCpu, freeMemory, thrift);
      int before = tasks.size();
      for (int i = 0; i < chosen.size(); i++) {
        begin(chosen.getInt(i));
      }
      int begun = tasks.size() - before;
      whole = begun == chosen.size() || begun == 0;
    }
  }

  private boolean endsInTime(int place) {
    int task = bag.tasks[place];
    double ends = endOf(task);
    return ends <= horizon && (!isMirrored() || ends <= -terms.head()[task]);
  }

  private double endOf(int task) {
    double time = problem.timeOnType(task, type);
    return isMirrored() && Double.isFinite(time) ? -Profile.startFor(-now, time) : now + time;
  }

  private boolean isMirrored() {
    return bag.lastRelease > 0;
  }

  /** Starts the group's longest task that ends in time, if it has one and there is room. */
  private boolean begin(int group) {
    steps++;
    if (leftOfGroup[group] == 0
        || bag.cpu[type][group] > freeCpu
        || bag.memory[type][group] > freeMemory) {
      return false;
    }
    int fits = high[group];
    if (!endsInTime(fits)) {
      int tooLong = fits;
      for (fits = low[group]; tooLong - fits > 1; ) {
        int middle = (fits + tooLong) >>> 1;
        if (endsInTime(middle)) {
          fits = middle;
        } else {
          tooLong = middle;
        }
      }
    }
    int place = left.previousSetBit(fits);
    for (int skipped = 0; place > low[group] && !endsInTime(place); skipped++) {
      place = skipped < MOST_SKIPPED ? left.previousSetBit(place - 1) : low[group];
    }
    if (!endsInTime(place)) {
      return false;
    }
    int task = bag.tasks[place];
    take(task);
    end[task] = endOf(task);
    running.enqueue(task);
    freeCpu -= requests.cpu(task, type);
    freeMemory -= requests.memory(task, type);
    tasks.add(task);
    starts.add(isMirrored() ? 0 - end[task] : now);
    return true;
  }
}
