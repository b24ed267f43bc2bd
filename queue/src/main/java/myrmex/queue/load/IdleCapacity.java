package myrmex.queue.load;

import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import myrmex.core.Curve;
import myrmex.queue.Histogram;
import myrmex.queue.Run;

/**
 * The cores that no job held.
 *
 * @param whileWaitingCoreHours those that stood free while jobs waited for as many
 * @param standstillHours in which jobs waited, and next to nothing ran
 * @param demandP95Cores what the running and waiting cores together stayed within for 95% of the
 *     time
 */
public record IdleCapacity(
    double whileWaitingCoreHours, double standstillHours, double demandP95Cores) {
  private static final long MONTH_S = 30 * 86_400;

  /** At a standstill under this share of the cores run, and ten times as many wait. */
  private static final double STANDSTILL = 0.01;

  /** An inferred capacity may be too high, so cores count as free only up to the month's peak. */
  static IdleCapacity of(Curve cluster, Period period, Capacity capacity) {
    Long2DoubleOpenHashMap peaks = new Long2DoubleOpenHashMap();
    for (int point = 0; point < cluster.size(); point++) {
      peaks.mergeDouble(monthOf(cluster, point, period), cluster.value(point), Math::max);
    }
    Histogram demand = new Histogram();
    double coreSeconds = 0;
    double standstill = 0;
    for (int point = 0; point < cluster.size(); point++) {
      double seconds = period.overlap(cluster.times()[point], cluster.stepSeconds());
      if (seconds == cluster.stepSeconds()) {
        double running = cluster.values()[Load.RUNNING][point];
        double waiting = cluster.values()[Load.WAITING][point];
        waiting = Double.isNaN(waiting) ? 0 : waiting;
        double most =
            !capacity.isInferred()
                ? (double) capacity.cores()
                : Math.min(
                    (double) capacity.mostCores(), peaks.get(monthOf(cluster, point, period)));
        standstill += running < STANDSTILL * most && waiting > 10 * running ? seconds : 0;
        coreSeconds += seconds * Math.min(waiting, Math.max(0, most - running));
        demand.add(Math.ceil(running + waiting));
      }
    }
    return new IdleCapacity(
        coreSeconds / Run.HOUR, standstill / Run.HOUR, demand.quantiles(0.95)[0]);
  }

  private static long monthOf(Curve cluster, int point, Period period) {
    return Math.floorDiv(cluster.times()[point] - (long) period.fromS(), MONTH_S);
  }
}
