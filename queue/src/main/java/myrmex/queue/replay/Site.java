package myrmex.queue.replay;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The cluster on which jobs are replayed, and its rules.
 *
 * @param pools they share no cores. The first takes the queues that none names.
 * @param holds whether a job begins to wait for cores when it is eligible, or else when submitted
 * @param cycleS the scheduler acts only at multiples of this; 0 if it acts at once
 */
public record Site(
    List<Pool> pools, List<Outage> outages, boolean holds, double cycleS, Timetable timetable)
    implements Serializable {
  /** One pool of cores, and no rule. */
  public static Site plain(long cores) {
    return new Site(List.of(Pool.of(Set.of(), cores)), List.of(), false, 0, Timetable.NONE);
  }

  public Site withPools(List<Pool> others) {
    return new Site(others, outages, holds, cycleS, timetable);
  }

  public Site withEachPool(UnaryOperator<Pool> change) {
    return withPools(pools.stream().map(change).toList());
  }

  public Site withOutages(List<Outage> others) {
    return new Site(pools, others, holds, cycleS, timetable);
  }

  public Site withHolds(boolean other) {
    return new Site(pools, outages, other, cycleS, timetable);
  }

  public Site withCycle(double otherS) {
    return new Site(pools, outages, holds, otherS, timetable);
  }

  public Site withTimetable(Timetable other) {
    return new Site(pools, outages, holds, cycleS, other);
  }

  /** Of all pools together. */
  public long cores() {
    return pools.stream().mapToLong(Pool::cores).sum();
  }

  /**
   * The same site with exactly this many cores. The pools share them by D'Hondt's method, under
   * which none loses a core as the whole grows.
   */
  public Site resized(long cores) {
    BigInteger own = BigInteger.valueOf(cores());
    long[] shares =
        pools.stream()
            .mapToLong(pool -> product(pool.cores(), cores).divide(own).longValueExact())
            .toArray();
    for (long left = cores - Arrays.stream(shares).sum(); left > 0; left--) {
      int next = 0;
      for (int pool = 1; pool < shares.length; pool++) {
        if (product(pools.get(pool).cores(), shares[next] + 1)
                .compareTo(product(pools.get(next).cores(), shares[pool] + 1))
            > 0) {
          next = pool;
        }
      }
      shares[next]++;
    }
    return withPools(
        IntStream.range(0, shares.length)
            .mapToObj(pool -> pools.get(pool).resized(shares[pool]))
            .toList());
  }

  private static BigInteger product(long a, long b) {
    return BigInteger.valueOf(a).multiply(BigInteger.valueOf(b));
  }

  /** For each job, the place of its pool. */
  public int[] poolsOf(List<LoggedJob> jobs) {
    Map<String, Integer> byQueue = new HashMap<>();
    for (int pool = 1; pool < pools.size(); pool++) {
      for (String queue : pools.get(pool).queues()) {
        byQueue.put(queue, pool);
      }
    }
    return jobs.stream().mapToInt(job -> byQueue.getOrDefault(job.owner().queue(), 0)).toArray();
  }
}
