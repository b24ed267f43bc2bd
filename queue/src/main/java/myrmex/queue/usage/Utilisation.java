package myrmex.queue.usage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import myrmex.core.Curve;

/**
 * How full the cluster was. Jobs that still run count too.
 *
 * @param coveredHours of the period, without the gaps in the log
 * @param queues the busiest first
 */
public record Utilisation(
    Period period,
    double coveredHours,
    Capacity capacity,
    Load cluster,
    List<Load> queues,
    IdleCapacity idle) {
  /** All curves together have no more points, unless their step is already a day. */
  private static final int MOST_POINTS = 250_000;

  /** The share of the cluster's cores that this load held. */
  public double of(Load load) {
    return load.meanRunningCores() / capacity.cores();
  }

  /** Empty if no run of the log lasted any time. */
  static Optional<Utilisation> of(
      JobLog log,
      LogSpan span,
      HostSizes hosts,
      OptionalLong cores,
      int queueCount,
      UnaryOperator<String> queueNames)
      throws IOException {
    List<Curve> found = new ArrayList<>();
    log.scanClusterLoad(found::add);
    if (found.isEmpty() || found.get(0).size() == 0) {
      return Optional.empty();
    }
    Curve curve = found.get(0);
    Period period = span.periodOf(curve, log.range());
    double covered = Load.coveredSeconds(curve, period);
    long step = stepFor(curve.stepSeconds(), covered * (1 + queueCount));
    Load cluster = Load.of("", curve, period, covered, step);
    if (covered == 0 || (cores.isEmpty() && cluster.peakRunningCores() == 0)) {
      return Optional.empty();
    }
    List<Load> queues = new ArrayList<>();
    log.scanQueueLoads(
        queue -> queues.add(Load.of(queueNames.apply(queue.name()), queue, period, covered, step)));
    queues.sort(
        Comparator.comparingDouble((Load queue) -> -queue.meanRunningCores())
            .thenComparing(Load::name));
    Capacity capacity =
        cores.isPresent() ? hosts.given(cores.getAsLong()) : hosts.infer(period, cluster);
    return Optional.of(
        new Utilisation(
            period,
            covered / Run.HOUR,
            capacity,
            cluster,
            queues,
            IdleCapacity.of(curve, period, capacity)));
  }

  private static long stepFor(long own, double curveSeconds) {
    long day = 86_400;
    return LongStream.of(own, 3600, day / 4, day)
        .map(wanted -> (wanted + own - 1) / own * own)
        .filter(step -> curveSeconds / step <= MOST_POINTS || step >= day)
        .findFirst()
        .orElseThrow();
  }
}
