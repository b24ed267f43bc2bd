package myrmex.queue.usage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import myrmex.core.Curve;
import myrmex.core.TimeRange;
import org.jspecify.annotations.Nullable;

/** Gathers the curves of a log. It keeps the cluster's, and the queues' in wider steps. */
final class LoadTally {
  /** All curves together have no more points, unless their step is already a day. */
  private static final int MOST_POINTS = 250_000;

  private record Cluster(Curve curve, Period period, double coveredSeconds, long wideStep) {
    Load loadOf(String name, Curve fine) {
      return Load.of(name, fine, period, coveredSeconds, wideStep);
    }
  }

  private final LogSpan span;
  private final TimeRange range;
  private final int queueCount;
  private final UnaryOperator<String> queueNames;
  private final List<Load> queues = new ArrayList<>();
  private @Nullable Cluster cluster;

  LoadTally(LogSpan span, TimeRange range, int queueCount, UnaryOperator<String> queueNames) {
    this.span = span;
    this.range = range;
    this.queueCount = queueCount;
    this.queueNames = queueNames;
  }

  /** The first is the cluster's. */
  void add(Curve curve) {
    if (cluster == null) {
      Period period = span.periodOf(curve, range);
      double covered =
          LongStream.of(curve.times())
              .mapToDouble(slot -> period.overlap(slot, curve.stepSeconds()))
              .sum();
      cluster =
          new Cluster(
              curve, period, covered, stepFor(curve.stepSeconds(), covered * (1 + queueCount)));
    } else {
      Load queue = cluster.loadOf(queueNames.apply(curve.name()), curve);
      if (queue.meanRunningCores() > 0 || queue.meanWaitingCores() > 0) {
        queues.add(queue);
      }
    }
  }

  private static long stepFor(long own, double curveSeconds) {
    long day = 86_400;
    return LongStream.of(own, 3600, day / 4, day)
        .map(wanted -> (wanted + own - 1) / own * own)
        .filter(step -> curveSeconds / step <= MOST_POINTS || step >= day)
        .findFirst()
        .orElseThrow();
  }

  /** Empty if no run of the log lasted any time. */
  Optional<Utilisation> utilisation(HostSizes hosts, OptionalLong cores) {
    if (cluster == null || cluster.coveredSeconds() == 0) {
      return Optional.empty();
    }
    Load whole = cluster.loadOf("", cluster.curve());
    if (cores.isEmpty() && whole.peakRunningCores() == 0) {
      return Optional.empty();
    }
    queues.sort(
        Comparator.comparingDouble((Load queue) -> -queue.meanRunningCores())
            .thenComparing(Load::name));
    Capacity capacity =
        cores.isPresent()
            ? hosts.given(cores.getAsLong())
            : hosts.infer(cluster.period(), whole, cluster.curve());
    return Optional.of(
        new Utilisation(
            cluster.period(),
            cluster.coveredSeconds() / Run.HOUR,
            capacity,
            whole,
            queues,
            IdleCapacity.of(cluster.curve(), cluster.period(), capacity)));
  }
}
