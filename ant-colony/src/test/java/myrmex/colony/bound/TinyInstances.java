package myrmex.colony.bound;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Instances that brute force can solve. */
final class TinyInstances {
  private TinyInstances() {}

  /** Up to three types and ten tasks, with short or 40-bit times, zeros and forbidden types. */
  static Instance tiny(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int types = random.nextInt(1, 4);
    int[] machines = random.ints(types, types == 1 ? 2 : 1, types == 1 ? 5 : 3).toArray();
    long longest = new long[] {4, 12, 100, 30_000, 1L << 40}[random.nextInt(5)];
    boolean related = random.nextBoolean();
    long[][] time = new long[types][random.nextInt(1, 11)];
    for (int task = 0; task < time[0].length; task++) {
      int allowed = random.nextInt(types);
      long size = random.nextLong(longest / 4, longest);
      for (int type = 0; type < types; type++) {
        time[type][task] = related ? size + size * type / 3 : random.nextLong(longest);
        if (random.nextInt(25) == 0) {
          time[type][task] = 0;
        } else if (type != allowed && random.nextInt(6) == 0) {
          time[type][task] = Instance.NEVER;
        }
      }
    }
    return new Instance(machines, time);
  }

  /** The least makespan of every set of tasks, on one machine more at a time. */
  static long bruteForce(Instance instance) {
    long[] least = new long[1 << instance.tasks()];
    Arrays.fill(least, 1, least.length, Long.MAX_VALUE);
    for (int type : instance.typeOfEachMachine()) {
      long[] load = new long[least.length];
      for (int set = 1; set < load.length; set++) {
        load[set] =
            load[set & (set - 1)] + instance.time()[type][Integer.numberOfTrailingZeros(set)];
      }
      for (int set = least.length - 1; set > 0; set--) {
        for (int part = set; part > 0; part = (part - 1) & set) {
          least[set] = Math.min(least[set], Math.max(least[set ^ part], load[part]));
        }
      }
    }
    return least[least.length - 1];
  }

  /**
   * Within 2, each machine can be half its long task and half its two short ones, so no prices
   * exclude 2. But any two machines that hold the long tasks have a short one in common.
   */
  static Instance beyondPrices() {
    long no = Instance.NEVER;
    long[][] time = {
      {2, no, 1, 1, no, no}, {2, no, no, no, 1, 1}, {no, 2, 1, no, 1, no}, {no, 2, no, 1, no, 1}
    };
    return new Instance(new int[] {1, 1, 1, 1}, time);
  }
}
