package myrmex.colony.bound;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** Starts from no bound and a poor schedule, and checks every certificate. */
final class CheckedBracket implements Bracket {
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
