package myrmex.learning.demand;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import myrmex.core.Curve;

/**
 * The time that a plan is for.
 *
 * @param now the last known step
 * @param seconds how far it reaches beyond that
 * @param active the pasts of the series that are expected in it
 * @param ended the other series
 */
public record PlanningWindow(long now, long seconds, List<Curve> active, List<Curve> ended) {
  static final long DAY_SECONDS = 86_400;

  /** How far a plan looks by default: as far as the history goes back, up to a week. */
  public static long usualSeconds(KnownLoads known) {
    return Math.min(7 * DAY_SECONDS, known.seconds());
  }

  /** A series has ended if it has had no point for a day, nor for as long as the window lasts. */
  public static PlanningWindow of(List<Curve> known, long now, long seconds) {
    Predicate<Curve> active = curve -> now - curve.lastTime() <= Math.max(DAY_SECONDS, seconds);
    return new PlanningWindow(
        now,
        seconds,
        known.stream().filter(active).toList(),
        known.stream().filter(active.negate()).toList());
  }

  /** Its steps. */
  public long[] times() {
    long step = active.get(0).stepSeconds();
    return LongStream.rangeClosed(1, seconds / step).map(ahead -> now + ahead * step).toArray();
  }
}
