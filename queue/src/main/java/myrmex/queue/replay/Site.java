package myrmex.queue.replay;

import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * The cluster on which jobs are replayed, and its rules.
 *
 * @param pools they share no cores. The first takes the queues that none names.
 * @param holds whether a job begins to wait for cores when it is eligible, or else when submitted
 */
public record Site(List<Pool> pools, List<Outage> outages, boolean holds) implements Serializable {
  /** One pool of cores, and no rule. */
  public static Site plain(long cores) {
    return new Site(
        List.of(
            new Pool(
                Set.of(), List.of(new Pool.Level(Double.NEGATIVE_INFINITY, cores)), 1, List.of())),
        List.of(),
        false);
  }

  /** The most cores of each pool, together. */
  public long cores() {
    return pools.stream().mapToLong(Pool::mostCores).sum();
  }

  /** The same site with its pools scaled to this many cores. */
  public Site resized(long cores) {
    double factor = (double) cores / cores();
    return new Site(pools.stream().map(pool -> pool.scaled(factor)).toList(), outages, holds);
  }

  int poolOf(String queue) {
    for (int pool = 1; pool < pools.size(); pool++) {
      if (pools.get(pool).queues().contains(queue)) {
        return pool;
      }
    }
    return 0;
  }
}
