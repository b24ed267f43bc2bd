package myrmex.queue.study;

import org.jspecify.annotations.Nullable;

/**
 * How a mean differs between two replays.
 *
 * @param share one over the other, less 1; not finite if the other is 0
 * @param interval paired over the same weeks; null if they are too few
 */
public record Change(double share, @Nullable Interval interval) {
  /** Whether the whole interval lies below 0. */
  public boolean isClearFall() {
    return interval != null && interval.high() < 0;
  }

  /** Whether the whole interval lies above 0. */
  public boolean isClearRise() {
    return interval != null && interval.low() > 0;
  }
}
