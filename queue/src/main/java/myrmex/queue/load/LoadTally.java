package myrmex.queue.load;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import myrmex.core.Curve;
import myrmex.queue.JobLog;
import myrmex.queue.Run;

/** Learns a log's period and hosts from its runs, and then measures its curves. */
public final class LoadTally {
  /** All curves together have no more points, unless their step is already a day. */
  private static final int MOST_POINTS = 250_000;

  private record Cluster(Curve curve, Period period, double coveredSeconds, long wideStep) {
    static Cluster of(Curve curve, Period period, int queueCount) {
      double covered =
          LongStream.of(curve.times())
              .mapToDouble(slot -> period.overlap(slot, curve.stepSeconds()))
              .sum();
      return new Cluster(
          curve, period, covered, stepFor(curve.stepSeconds(), covered * (1 + queueCount)));
    }

    Load loadOf(String name, Curve fine) {
      return Load.of(name, fine, period, coveredSeconds, wideStep);
    }
  }

  private final LogSpan span = new LogSpan();
  private final HostSizes hosts = new HostSizes();

  public void addEnded(Run run) {
    hosts.add(run);
    span.addEnded(run);
  }

  public void addRunning(Run run) {
    hosts.add(run);
    span.addRunning(run);
  }

  private static long stepFor(long own, double curveSeconds) {
    long day = 86_400;
    return LongStream.of(own, 3600, day / 4, day)
        .map(wanted -> (wanted + own - 1) / own * own)
        .filter(step -> curveSeconds / step <= MOST_POINTS || step >= day)
        .findFirst()
        .orElseThrow();
  }

  /**
   * Empty if no run of the log lasted any time.
   *
   * @param cores the cluster's; inferred if empty
   */
  public Optional<Utilisation> measure(
      JobLog log, OptionalLong cores, int queueCount, UnaryOperator<String> queueNames)
      throws IOException {
    List<Cluster> first = new ArrayList<>();
    List<Load> queues = new ArrayList<>();
    log.scanLoads(
        curve -> {
          if (first.isEmpty()) {
            first.add(Cluster.of(curve, span.periodOf(curve, log.range()), queueCount));
          } else {
            queues.add(first.get(0).loadOf(queueNames.apply(curve.name()), curve));
          }
        });
    if (first.isEmpty() || first.get(0).coveredSeconds() == 0) {
      return Optional.empty();
    }
    Cluster cluster = first.get(0);
    Load whole = cluster.loadOf("", cluster.curve());
    if (cores.isEmpty() && whole.peakRunningCores() == 0) {
      return Optional.empty();
    }
    queues.removeIf(queue -> !(queue.meanRunningCores() > 0 || queue.meanWaitingCores() > 0));
    queues.sort(
        Comparator.comparingDouble((Load queue) -> -queue.meanRunningCores())
            .thenComparing(Load::name));
    Capacity capacity =
        cores.isPresent()
            ? hosts.given(cores.getAsLong())
            : hosts.infer(cluster.period(), whole, cluster.curve(), log.statedCores());
    return Optional.of(
        new Utilisation(
            cluster.period(),
            cluster.coveredSeconds() / Run.HOUR,
            cluster.curve().stepSeconds(),
            capacity,
            whole,
            queues,
            IdleCapacity.of(cluster.curve(), cluster.period(), capacity)));
  }
}
