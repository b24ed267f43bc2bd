package myrmex.etl.format.series.resample;

import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;

/** Where within a step some times lie, in seconds. */
final class Phases {
  /** The least length of their mean on the unit circle at which times lie together. */
  private static final double TOGETHER = 0.5;

  private final long step;
  private final NavigableMap<Long, Long> counts = new TreeMap<>();
  private long all;

  Phases(long step) {
    this.step = step;
  }

  void add(long time, long count) {
    counts.merge(Math.floorMod(time, step), count, Long::sum);
    all += count;
  }

  /**
   * The phase that most times have, or else their circular mean; empty if they lie all round. A
   * mean counts as 0 within this share of a step of it.
   */
  OptionalLong usual(double nearZero) {
    double x = 0;
    double y = 0;
    for (Map.Entry<Long, Long> phase : counts.entrySet()) {
      if (2 * phase.getValue() > all) {
        return OptionalLong.of(phase.getKey());
      }
      double angle = 2 * Math.PI * phase.getKey() / step;
      x += phase.getValue() * StrictMath.cos(angle);
      y += phase.getValue() * StrictMath.sin(angle);
    }
    if (StrictMath.hypot(x, y) <= TOGETHER * all) {
      return OptionalLong.empty();
    }
    double share = StrictMath.atan2(y, x) / (2 * Math.PI);
    return OptionalLong.of(
        Math.abs(share) <= nearZero ? 0 : Math.floorMod(Math.round(share * step), step));
  }
}
