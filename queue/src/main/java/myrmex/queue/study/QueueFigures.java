package myrmex.queue.study;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How some jobs fared, in the log or in a replay. Without jobs, the figures are NaN.
 *
 * @param jobs those that have a wait
 * @param utilisation NaN for a part of the jobs
 */
public record QueueFigures(
    long jobs,
    double meanWaitS,
    double medianWaitS,
    double p95WaitS,
    double maxWaitS,
    double meanBoundedSlowdown,
    double utilisation,
    Intervals intervals)
    implements Serializable {
  /** Null where the jobs are from too few weeks. */
  public record Intervals(
      @Nullable Interval meanWaitS,
      @Nullable Interval medianWaitS,
      @Nullable Interval p95WaitS,
      @Nullable Interval meanBoundedSlowdown)
      implements Serializable {}
}
