package myrmex.queue.replay;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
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
   * The same site with exactly this many cores. The pools share the change in whole hosts, by
   * D'Hondt's method. What is left of it, less than a host, falls to the largest pool.
   */
  public Site resized(long cores) {
    long change = cores - cores();
    long[] moved = inWholeHosts(Math.abs(change));
    long[] sizes = new long[moved.length];
    Arrays.setAll(
        sizes, pool -> Math.max(0, pools.get(pool).cores() + Long.signum(change) * moved[pool]));
    IntStream.range(0, sizes.length)
        .boxed()
        .sorted(Comparator.comparingLong(pool -> -pools.get(pool).cores()))
        .forEachOrdered(
            pool -> sizes[pool] = Math.max(0, sizes[pool] + cores - Arrays.stream(sizes).sum()));
    return withPools(
        IntStream.range(0, sizes.length)
            .mapToObj(pool -> pools.get(pool).resized(sizes[pool]))
            .toList());
  }

  /**
   * Each pool's part of some cores. The hosts are dealt out until the next is more than is left.
   */
  private long[] inWholeHosts(long cores) {
    long[] parts =
        pools.stream()
            .mapToLong(
                pool ->
                    BigInteger.valueOf(pool.cores())
                            .multiply(BigInteger.valueOf(cores))
                            .divide(BigInteger.valueOf(cores()))
                            .longValueExact()
                        / pool.hostCores()
                        * pool.hostCores())
            .toArray();
    Comparator<Integer> due =
        Comparator.comparingDouble(
            pool -> (double) (parts[pool] + pools.get(pool).hostCores()) / pools.get(pool).cores());
    while (true) {
      int next = IntStream.range(0, parts.length).boxed().min(due).orElseThrow();
      if (Arrays.stream(parts).sum() + pools.get(next).hostCores() > cores) {
        return parts;
      }
      parts[next] += pools.get(next).hostCores();
    }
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
