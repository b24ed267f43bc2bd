package myrmex.queue.replay;

import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;

/** When a pool's cores are in service. */
final class Calendar {
  /**
   * What holds for a while.
   *
   * @param closesS the start of the next outage that is announced; infinite without one
   * @param untilS the next change
   */
  record State(long cores, double closesS, double untilS) {}

  private final TreeMap<Double, Long> levels = new TreeMap<>();
  private final TreeSet<Double> changes = new TreeSet<>();
  private final List<Outage> outages;

  /** The last level is the pool's full size, so that every job can end. */
  Calendar(Pool pool, List<Outage> logged, Pace pace, double lastArrivalS) {
    levels.put(Double.NEGATIVE_INFINITY, pool.levels().get(0).cores());
    pool.levels().forEach(level -> levels.put(pace.of(level.fromS()), level.cores()));
    levels.putIfAbsent(Math.max(lastArrivalS, levels.lastKey()) + 1, pool.mostCores());
    outages =
        logged.stream()
            .map(
                own ->
                    new Outage(pace.of(own.announcedS()), pace.of(own.fromS()), pace.of(own.toS())))
            .toList();
    changes.addAll(levels.keySet());
    outages.forEach(own -> changes.addAll(List.of(own.announcedS(), own.fromS(), own.toS())));
    changes.add(Double.POSITIVE_INFINITY);
  }

  State at(double timeS) {
    long cores = levels.floorEntry(timeS).getValue();
    double closesS = Double.POSITIVE_INFINITY;
    for (Outage outage : outages) {
      if (outage.announcedS() <= timeS && timeS < outage.toS()) {
        closesS = Math.min(closesS, outage.fromS());
      }
    }
    return new State(closesS <= timeS ? 0 : cores, closesS, changes.higher(timeS));
  }
}
