package myrmex.colony.bound;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.SplittableRandom;

/**
 * Anneals the machines' summed overload beyond a target just under the best makespan. A step lists
 * every way to share a few tasks of two machines between them, and draws one of those whose cost is
 * under a random threshold, which is slice sampling.
 */
final class PairAnnealing {
  private static final int MOST_SHARED = 7;
  private static final int STAGES = 32;

  /** A unit of overload costs this many units of load. */
  private static final int PENALTY = 16;

  private final long[][] time;
  private final int[] typeOf;
  private final Bracket bracket;
  private final WorkMeter meter;
  private final SplittableRandom random;
  private final IntArrayList[] tasksOf;
  private final long[] load;
  private final int[] machineOf;
  private final IntArrayList overloaded = new IntArrayList();
  private final int[] shared = new int[MOST_SHARED];

  /** The two machines' loads for each subset of the shared tasks that changes sides. */
  private final long[] firstLoad = new long[1 << MOST_SHARED];

  private final long[] secondLoad = new long[1 << MOST_SHARED];
  private final int[] allowed = new int[1 << MOST_SHARED];

  /** Draws of the exponential distribution, since a logarithm would cost as much as a step. */
  private final double[] exponential = new double[1024];

  private long target;

  PairAnnealing(Instance instance, Bracket bracket, WorkMeter meter, SplittableRandom random) {
    this.bracket = bracket;
    this.meter = meter;
    this.random = random;
    time = instance.time();
    typeOf = instance.typeOfEachMachine();
    load = new long[typeOf.length];
    machineOf = new int[instance.tasks()];
    tasksOf = new IntArrayList[typeOf.length];
    for (int machine = 0; machine < load.length; machine++) {
      tasksOf[machine] = new IntArrayList();
    }
    for (int i = 0; i < exponential.length; i++) {
      exponential[i] = -StrictMath.log((i + 0.5) / exponential.length);
    }
  }

  /** Cools from {@code hot} to {@code cold}, which are times, in about this much work. */
  void run(int[] from, double hot, double cold, long work) {
    for (int machine = 0; machine < load.length; machine++) {
      tasksOf[machine].clear();
      load[machine] = 0;
    }
    for (int task = 0; task < from.length; task++) {
      machineOf[task] = from[task];
      tasksOf[from[task]].add(task);
      load[from[task]] += time[typeOf[from[task]]][task];
    }
    meter.add(10L * from.length);
    for (int stage = 0; stage < STAGES && meter.running(); stage++) {
      double temperature = hot * StrictMath.pow(cold / hot, stage / (STAGES - 1.0));
      long end = meter.total() + work / STAGES;
      retarget(temperature);
      while (meter.total() < end && meter.running()) {
        step(temperature);
        if (overloaded.isEmpty()) {
          retarget(temperature);
        }
      }
    }
    retarget(cold);
  }

  /** Offers the schedule if it is the best, and sets the target below the best. */
  private void retarget(double temperature) {
    long makespan = 0;
    for (long each : load) {
      makespan = Math.max(makespan, each);
    }
    if (makespan < bracket.upper()) {
      bracket.offer(machineOf);
      meter.add(5L * machineOf.length);
    }
    long gap = bracket.upper() - bracket.lower();
    target = bracket.upper() - Math.max(1, Math.min((long) temperature, gap / 2));
    overloaded.clear();
    for (int machine = 0; machine < load.length; machine++) {
      if (load[machine] > target) {
        overloaded.add(machine);
      }
    }
    meter.add(3L * load.length);
  }

  private void step(double temperature) {
    int first =
        !overloaded.isEmpty() && random.nextBoolean()
            ? overloaded.getInt(below(overloaded.size()))
            : below(load.length);
    int second = below(load.length - 1);
    second += second >= first ? 1 : 0;
    int count = drawShared(first, second);
    long[] firstTime = time[typeOf[first]];
    long[] secondTime = time[typeOf[second]];
    firstLoad[0] = load[first];
    secondLoad[0] = load[second];
    long threshold =
        cost(load[first])
            + cost(load[second])
            + (long) (temperature * exponential[below(exponential.length)] * PENALTY);
    int found = 0;
    for (int i = 0; i < count; i++) {
      int sign = machineOf[shared[i]] == first ? -1 : 1;
      long toFirst = sign * firstTime[shared[i]];
      long toSecond = -sign * secondTime[shared[i]];
      for (int subset = 1 << i, without = 0; without < 1 << i; subset++, without++) {
        firstLoad[subset] = firstLoad[without] + toFirst;
        secondLoad[subset] = secondLoad[without] + toSecond;
        if (cost(firstLoad[subset]) + cost(secondLoad[subset]) <= threshold) {
          allowed[found++] = subset;
        }
      }
    }
    if (found > 0) {
      int subset = allowed[below(found)];
      for (int i = 0; i < count; i++) {
        if (((subset >> i) & 1) != 0) {
          tasksOf[machineOf[shared[i]]].rem(shared[i]);
          machineOf[shared[i]] = first + second - machineOf[shared[i]];
          tasksOf[machineOf[shared[i]]].add(shared[i]);
        }
      }
      setLoad(first, firstLoad[subset]);
      setLoad(second, secondLoad[subset]);
    }
    meter.add(100 + (3L << count) + (found > 0 ? 80 + tasksOf[first].size() : 0));
  }

  /** Load within the target counts a little, which draws tasks to the types that suit them. */
  private long cost(long machineLoad) {
    long over = machineLoad - target;
    return (over & ~(over >> 63)) * PENALTY + machineLoad;
  }

  /** Draws the tasks that may change sides, and returns how many they are. */
  private int drawShared(int first, int second) {
    int onFirst = tasksOf[first].size();
    int onSecond = tasksOf[second].size();
    // If all of two identical machines' tasks could move, half the subsets would be mirror images.
    int mirrored = typeOf[first] == typeOf[second] ? 1 : 0;
    int count = Math.min(MOST_SHARED, onFirst + onSecond - mirrored);
    for (int i = 0; i < count; i++) {
      int drawn = below(onFirst + onSecond);
      boolean fromFirst = drawn < onFirst;
      int[] tasks = tasksOf[fromFirst ? first : second].elements();
      int index = fromFirst ? drawn : drawn - onFirst;
      int last = fromFirst ? --onFirst : --onSecond;
      shared[i] = tasks[index];
      tasks[index] = tasks[last];
      tasks[last] = shared[i];
    }
    return Math.max(0, count);
  }

  private void setLoad(int machine, long to) {
    if (to > target && load[machine] <= target) {
      overloaded.add(machine);
    } else if (to <= target && load[machine] > target) {
      overloaded.rem(machine);
    }
    load[machine] = to;
  }

  /** A draw from 0 to {@code bound} − 1, without the division of {@code nextInt(bound)}. */
  private int below(int bound) {
    return (int) (((random.nextLong() >>> 32) * bound) >>> 32);
  }
}
