package myrmex.queue.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import myrmex.queue.Run;
import myrmex.queue.replay.Pool;

/** Infers a pool's capacity over time from the hosts that ran nothing for weeks. */
final class HostsInService {
  private static final double LEAST_ABSENCE_S = 14 * 24 * Run.HOUR;

  /** An idle host was out of service only if jobs waited for this share of the time. */
  private static final double LEAST_DEMAND = 0.1;

  /** A change by less than this share of the cores makes no new level. */
  private static final double LEAST_CHANGE = 0.03;

  private final History pool;

  /** For how long any job has waited, up to each time at which that begins or ends. */
  private final TreeMap<Double, Double> demandS = new TreeMap<>();

  private final TreeMap<Double, Long> changes = new TreeMap<>();

  private HostsInService(History pool) {
    this.pool = pool;
    demandS.put(Double.NEGATIVE_INFINITY, 0.0);
    Steps.waiting(pool.jobs.stream().filter(job -> History.queuedS(job) > Run.HOUR).toList())
        .scan(
            pool.fromS,
            pool.untilS,
            (fromS, seconds, jobs) ->
                demandS.put(
                    fromS + seconds, demandS.lastEntry().getValue() + (jobs > 0 ? seconds : 0)));
  }

  /**
   * The shares are of {@code cores}, or of the most that were ever in service if those are more.
   */
  static List<Pool.Level> of(History pool, List<String> names, Hosts hosts, long cores) {
    if (pool.started.isEmpty()) {
      return List.of();
    }
    HostsInService service = new HostsInService(pool);
    Map<String, List<Stay>> stays = Stay.byHost(pool.started);
    names.forEach(name -> service.add(stays.getOrDefault(name, List.of()), hosts.size(name)));
    return service.levels(hosts.cores(names), cores);
  }

  private void add(List<Stay> stays, long cores) {
    double idleS = pool.fromS;
    for (Stay stay : stays) {
      if (isAbsence(idleS, Math.min(stay.startS(), pool.lastSubmitS))) {
        changes.merge(idleS, -cores, Long::sum);
        changes.merge(stay.startS(), cores, Long::sum);
      }
      idleS = Math.max(idleS, stay.endS());
    }
    if (isAbsence(idleS, pool.lastSubmitS)) {
      changes.merge(idleS, -cores, Long::sum);
    }
  }

  private boolean isAbsence(double fromS, double toS) {
    return toS - fromS >= LEAST_ABSENCE_S
        && demandS.floorEntry(toS).getValue() - demandS.floorEntry(fromS).getValue()
            >= LEAST_DEMAND * (toS - fromS);
  }

  private List<Pool.Level> levels(long all, long cores) {
    changes.merge(pool.fromS, all, Long::sum);
    long present = 0;
    long most = 0;
    for (Map.Entry<Double, Long> change : changes.entrySet()) {
      present += change.getValue();
      change.setValue(present);
      most = Math.max(most, present);
    }
    double whole = Math.max(most, Math.min(all, cores));
    List<Pool.Level> levels = new ArrayList<>();
    double share = 1;
    for (Map.Entry<Double, Long> level : changes.entrySet()) {
      double next = level.getValue() / whole;
      if (Math.abs(next - share) >= LEAST_CHANGE || (next == 1 && share < 1)) {
        share = next;
        levels.add(new Pool.Level(level.getKey(), share));
      }
    }
    return levels;
  }
}
