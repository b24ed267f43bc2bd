package myrmex.colony.rounds;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import myrmex.colony.Improvement;
import myrmex.colony.Workload;
import myrmex.colony.search.Progress;
import myrmex.colony.search.Span;
import myrmex.colony.timeline.Bound;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Standing;

/**
 * What the islands of a round found together: the best timeline, the highest bound and the mean
 * trails. It holds one timeline however many islands there are.
 */
final class Pool {
  /** What an island sends back. */
  record Island(Colony.Findings found, long startMillis, long endMillis) implements Serializable {}

  private record Run(
      String device, long steps, List<Improvement> history, long startMillis, long endMillis)
      implements Span {}

  private final Workload workload;
  private final List<Run> runs = new ArrayList<>();
  private final double[] sumOfTrails;
  private Standing leader;
  private Bound bound;

  Pool(Workload workload, Standing from) {
    this.workload = workload;
    sumOfTrails = new double[from.trails().length];
    leader = from;
    bound = from.bound();
  }

  /** Islands must come in the order of their numbers, which breaks ties. */
  void add(Island island) {
    Colony.Findings found = island.found();
    Standing standing = found.standing();
    // A timeline that is as good as the last round's replaces it, so that a plateau is crossed.
    if (runs.isEmpty() ? !beats(leader, standing) : beats(standing, leader)) {
      leader = standing;
    }
    bound = bound.max(standing.bound());
    for (int trail = 0; trail < sumOfTrails.length; trail++) {
      sumOfTrails[trail] += standing.trails()[trail];
    }
    runs.add(
        new Run(
            found.device(),
            found.steps(),
            found.history(),
            island.startMillis(),
            island.endMillis()));
  }

  /** Of two that miss the deadline, the one that ends sooner is nearer to meeting it. */
  private boolean beats(Standing one, Standing other) {
    return (Double.isInfinite(one.value()) && Double.isInfinite(other.value()))
        ? one.best().makespan(workload) < other.best().makespan(workload)
        : one.value() < other.value();
  }

  Standing standing() {
    float[] trails = new float[sumOfTrails.length];
    for (int trail = 0; trail < trails.length; trail++) {
      trails[trail] = (float) (sumOfTrails[trail] / runs.size());
    }
    return new Standing(leader.best(), leader.value(), bound, trails);
  }

  /** Counts the time in which any island searched, and so not the start-up of a job. */
  Progress progressAfter(Progress before) {
    List<Improvement> finds = new ArrayList<>();
    for (Run run : runs) {
      for (Improvement find : run.history()) {
        long moment = run.startMillis() + Math.round(1e3 * find.seconds());
        if (Double.isFinite(find.value()) && find.value() >= leader.value()) {
          finds.add(new Improvement(secondsUntil(moment, before), find.value()));
        }
      }
    }
    finds.sort(Comparator.comparingDouble(Improvement::seconds));
    return new Progress(
            runs.stream().map(Run::device).distinct().collect(Collectors.joining(" and ")),
            secondsUntil(Long.MAX_VALUE, before),
            before.steps() + runs.stream().mapToLong(Run::steps).sum(),
            before.rounds() + 1,
            before.history())
        .with(finds)
        .reached(leader.value());
  }

  private double secondsUntil(long moment, Progress before) {
    return before.seconds() + Span.busyMillisUntil(runs, moment) / 1e3;
  }
}
