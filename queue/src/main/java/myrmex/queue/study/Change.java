package myrmex.queue.study;

import org.jspecify.annotations.Nullable;

/**
 * How a mean differs between two replays.
 *
 * @param share one over the other, less 1; not finite if the other is 0
 * @param interval paired over the same weeks; null if they are too few
 */
public record Change(double share, @Nullable Interval interval) {
  /** No site would act on a change of less than this share. */
  public static final double NEGLIGIBLE = 0.02;

  /** Whether the whole interval lies that near to 0. */
  public boolean isNegligible() {
    return interval != null && interval.low() > -NEGLIGIBLE && interval.high() < NEGLIGIBLE;
  }

  /** Whether the whole interval lies below 0, and the change is not negligible. */
  public boolean isClearFall() {
    return interval != null && interval.high() < 0 && !isNegligible();
  }

  /** Likewise above 0. */
  public boolean isClearRise() {
    return interval != null && interval.low() > 0 && !isNegligible();
  }
}
