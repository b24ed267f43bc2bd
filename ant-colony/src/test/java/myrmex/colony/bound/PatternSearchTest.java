package myrmex.colony.bound;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PatternSearchTest {
  private static final long BUDGET = 2_000_000_000L;

  @Test
  void provesTheOptimumThatBruteForceFinds() {
    for (int seed = 0; seed < 300; seed++) {
      Instance instance = tiny(seed);
      CheckedBracket bracket = new CheckedBracket(instance, BUDGET);
      PatternSearch.prove(instance, bracket, seed);
      long optimum = bruteForce(instance);
      assertThat(bracket.lower()).as("seed %d", seed).isEqualTo(optimum);
      assertThat(bracket.upper()).as("seed %d", seed).isEqualTo(optimum);
    }
  }

  @Test
  void theCompleteSearchIsRightWhateverThePrices() {
    for (int seed = 0; seed < 1500; seed++) {
      Instance instance = tiny(seed);
      long optimum = bruteForce(instance);
      long[] prices = new SplittableRandom(seed).longs(instance.tasks(), 0, 1 + seed % 7).toArray();
      CheckedBracket bracket = new CheckedBracket(instance, BUDGET);
      for (long trial = Math.max(0, optimum - 1); trial <= optimum; trial++) {
        new BinCompletion(instance, trial, prices, bracket, new WorkMeter(bracket)).run(BUDGET);
      }
      assertThat(bracket.lower()).as("seed %d", seed).isEqualTo(optimum);
      assertThat(bracket.upper()).as("seed %d", seed).isEqualTo(optimum);
    }
  }

  @Test
  void countingSeesThatSomeMachineHoldsFourTasks() {
    for (long scale : new long[] {1, 1L << 35}) {
      long[] time = LongStream.range(0, 13).map(task -> (100 + task) * scale).toArray();
      CheckedBracket bracket = new CheckedBracket(identical(4, time), BUDGET);
      CountingBound.raise(bracket.instance, bracket, new WorkMeter(bracket));
      long fourShortest = (100 + 101 + 102 + 103) * scale;
      assertThat(bracket.lower()).isBetween(fourShortest - (fourShortest >> 32), fourShortest);
    }
  }

  /**
   * Within 2, each machine can be half its long task and half its two short ones, so no prices
   * exclude 2. But any two machines that hold the long tasks have a short one in common.
   */
  @Test
  void searchClosesAGapThatNoPricesCan() {
    long no = Instance.NEVER;
    long[][] time = {
      {2, no, 1, 1, no, no}, {2, no, no, no, 1, 1}, {no, 2, 1, no, 1, no}, {no, 2, no, 1, no, 1}
    };
    CheckedBracket bracket = new CheckedBracket(new Instance(new int[] {1, 1, 1, 1}, time), BUDGET);
    PatternSearch.prove(bracket.instance, bracket, 1);
    assertThat(bracket.byPrices).isLessThan(3);
    assertThat(bracket.lower()).isEqualTo(3);
    assertThat(bracket.upper()).isEqualTo(3);
  }

  @Test
  void provesMiddleSizedInstancesByPrices() {
    for (int seed = 0; seed < 4; seed++) {
      long[] time = new SplittableRandom(seed).longs(60, 50, 101).toArray();
      CheckedBracket bracket = new CheckedBracket(identical(27, time), BUDGET);
      PatternSearch.prove(bracket.instance, bracket, seed);
      assertThat(bracket.lower()).isEqualTo(bracket.upper());
      assertThat(bracket.byPrices).isEqualTo(bracket.upper());
      assertThat(bracket.lower()).isGreaterThan(Arrays.stream(time).sum() / 27 + 1);
    }
  }

  @Test
  void improveFindsAPlantedPerfectPacking() {
    SplittableRandom random = new SplittableRandom(1);
    long[] time = new long[80];
    for (int machine = 0; machine < 20; machine++) {
      time[machine] = 1000;
      for (int task = machine + 20; task < time.length; task += 20) {
        time[task] = random.nextLong(100, 300);
        time[machine] -= time[task];
      }
    }
    CheckedBracket bracket = new CheckedBracket(identical(20, time), BUDGET);
    bracket.excludeBySearch(999);
    PatternSearch.improve(bracket.instance, bracket, 1);
    assertThat(bracket.upper()).isEqualTo(1000);
  }

  @Test
  void keepsToItsBudgetAndRepeatsItself() {
    long budget = 30_000_000;
    Instance instance = identical(12, new SplittableRandom(2).longs(36, 1, 1L << 40).toArray());
    CheckedBracket[] runs = new CheckedBracket[2];
    for (int run = 0; run < runs.length; run++) {
      runs[run] = new CheckedBracket(instance, budget);
      PatternSearch.improve(instance, runs[run], 3);
      assertThat(runs[run].spent).isBetween(budget, budget + 200_000);
      runs[run].spent = 0;
      PatternSearch.prove(instance, runs[run], 3);
      assertThat(runs[run].spent).isLessThan(budget + 200_000);
    }
    assertThat(runs[0].best()).isEqualTo(runs[1].best());
    assertThat(runs[0].lower()).isEqualTo(runs[1].lower());
  }

  @Test
  void suitsFewTypesOfSeveralMachines() {
    assertThat(PatternSearch.suits(new Instance(new int[] {3, 1}, new long[2][50]))).isTrue();
    assertThat(PatternSearch.suits(new Instance(new int[] {2, 1}, new long[2][50]))).isFalse();
    assertThat(PatternSearch.suits(identical(100, new long[100_000]))).isFalse();
  }

  private static Instance identical(int machines, long[] time) {
    return new Instance(new int[] {machines}, new long[][] {time});
  }

  /** Up to three types and ten tasks, with short or 40-bit times, zeros and forbidden types. */
  private static Instance tiny(int seed) {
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
  private static long bruteForce(Instance instance) {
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

  /** Starts from no bound and a poor schedule, and checks every certificate. */
  private static final class CheckedBracket implements Bracket {
    final Instance instance;
    final long budget;
    long spent;
    long byPrices;
    private long lower;
    private int[] best;
    private long upper;

    CheckedBracket(Instance instance, long budget) {
      this.instance = instance;
      this.budget = budget;
      int[] typeOf = instance.typeOfEachMachine();
      best = new int[instance.tasks()];
      for (int task = 0; task < best.length; task++) {
        best[task] = task / 2 % typeOf.length;
        while (instance.time()[typeOf[best[task]]][task] == Instance.NEVER) {
          best[task] = (best[task] + 1) % typeOf.length;
        }
      }
      upper = instance.makespan(best);
    }

    @Override
    public long lower() {
      return lower;
    }

    @Override
    public long upper() {
      return upper;
    }

    @Override
    public int[] best() {
      return best;
    }

    @Override
    public boolean spend(long work) {
      spent += work;
      return spent < budget && lower < upper;
    }

    @Override
    public void offer(int[] machineOf) {
      if (instance.makespan(machineOf) < upper) {
        best = machineOf.clone();
        upper = instance.makespan(best);
      }
    }

    @Override
    public void excludeBySearch(long trial) {
      lower = Math.max(lower, trial + 1);
    }

    @Override
    public void excludeByPrices(long trial, long[] taskPrices) {
      assertThat(Arrays.stream(taskPrices).allMatch(p -> p >= 0 && p <= 1L << 40)).isTrue();
      long collected = 0;
      for (int type = 0; type < instance.types(); type++) {
        collected += instance.machines()[type] * knapsack(instance.time()[type], taskPrices, trial);
      }
      assertThat(Arrays.stream(taskPrices).sum()).isGreaterThan(collected);
      byPrices = Math.max(byPrices, trial + 1);
      lower = Math.max(lower, trial + 1);
    }

    /** Keeps the highest price of every load that can be reached. */
    private static long knapsack(long[] time, long[] prices, long room) {
      Map<Long, Long> dearest = new TreeMap<>(Map.of(0L, 0L));
      for (int task = 0; task < time.length; task++) {
        for (Map.Entry<Long, Long> without : new TreeMap<>(dearest).entrySet()) {
          if (without.getKey() + time[task] <= room) {
            dearest.merge(
                without.getKey() + time[task], without.getValue() + prices[task], Math::max);
          }
        }
      }
      return dearest.values().stream().max(Long::compare).orElseThrow();
    }
  }
}
