package myrmex.jobs.curves;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import myrmex.core.Curve;

/**
 * A bottom-k sample: keeps the curves of the lowest {@link Curve#rank} that fill a quota, whatever
 * their order.
 */
final class LowestRanks {
  private final SampleJob.Quota quota;
  private final NavigableSet<Ranked> kept =
      new TreeSet<>(
          Comparator.comparingLong(Ranked::rank).thenComparing(ranked -> ranked.curve().name()));
  private long points;

  private record Ranked(long rank, Curve curve) {}

  LowestRanks(SampleJob.Quota quota) {
    this.quota = quota;
  }

  void offer(Curve curve, long seed) {
    kept.add(new Ranked(curve.rank(seed), curve));
    points += curve.size();
    while (kept.size() > quota.curves() || points - kept.last().curve().size() >= quota.points()) {
      points -= kept.last().curve().size();
      kept.remove(kept.last());
    }
  }

  /** In order of rank. */
  List<Curve> curves() {
    return kept.stream().map(Ranked::curve).toList();
  }
}
