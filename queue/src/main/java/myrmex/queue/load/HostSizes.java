package myrmex.queue.load;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import myrmex.core.Curve;
import myrmex.queue.Histogram;
import myrmex.queue.Run;

/** Infers a cluster's capacity from the hosts that its runs name, and from its peak. */
final class HostSizes {
  /** A host is in service from this long before its first run until this long after its last. */
  private static final double MARGIN_S = 30 * 24 * Run.HOUR;

  /** A stated capacity is not believed if the peak is so many times it. */
  private static final double WRONG_HEADER = 1.05;

  private static final class Host {
    long cores;
    double firstS = Double.POSITIVE_INFINITY;
    double lastS = Double.NEGATIVE_INFINITY;
  }

  private final Map<String, Host> hosts = new HashMap<>();
  private long largestRun;

  void add(Run run) {
    if (!(run.durationS() > 0) || Double.isNaN(run.startS())) {
      return;
    }
    largestRun = Math.max(largestRun, run.request().cores());
    for (Run.Host part : run.hosts()) {
      Host host = hosts.computeIfAbsent(part.name(), unused -> new Host());
      host.cores = Math.max(host.cores, part.cores());
      host.firstS = Math.min(host.firstS, run.startS());
      host.lastS = Math.max(host.lastS, run.startS() + run.durationS());
    }
  }

  Capacity given(long cores) {
    return new Capacity(cores, cores, Capacity.Basis.GIVEN, hosts.size());
  }

  /** Logs without hosts were converted from others, and some of their runs overlap by mistake. */
  private static double usualPeak(Curve fine) {
    Histogram levels = new Histogram();
    Arrays.stream(fine.values()[Load.RUNNING]).filter(cores -> cores > 0).forEach(levels::add);
    return levels.quantiles(0.995)[0];
  }

  /** Both ways give a lower bound, so the larger is the nearer. */
  Capacity infer(Period period, Load load, Curve fine, OptionalLong stated) {
    double inService = 0;
    Map<Double, Long> changes = new TreeMap<>();
    for (Host host : hosts.values()) {
      double from = Math.max(period.fromS(), host.firstS - MARGIN_S);
      double to = Math.min(period.toS(), host.lastS + MARGIN_S);
      if (from < to) {
        inService += host.cores * (to - from) / (period.toS() - period.fromS());
        changes.merge(from, host.cores, Long::sum);
        changes.merge(to, -host.cores, Long::sum);
      }
    }
    long most = 0;
    long present = 0;
    for (long change : changes.values()) {
      present += change;
      most = Math.max(most, present);
    }
    double busiest =
        hosts.isEmpty()
            ? Math.max(usualPeak(fine), load.meanRunningCores())
            : load.peakRunningCores();
    long peak = Math.max(largestRun, (long) Math.ceil(busiest - 1e-6));
    if (stated.isPresent() && peak <= WRONG_HEADER * stated.getAsLong()) {
      return new Capacity(
          stated.getAsLong(), stated.getAsLong(), Capacity.Basis.STATED, hosts.size());
    }
    return most >= peak && inService >= load.meanRunningCores()
        ? new Capacity(Math.round(inService), most, Capacity.Basis.HOSTS, hosts.size())
        : new Capacity(peak, peak, Capacity.Basis.PEAK, hosts.size());
  }
}
