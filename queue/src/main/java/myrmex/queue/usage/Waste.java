package myrmex.queue.usage;

import myrmex.queue.Ending;
import myrmex.queue.Run;

/**
 * A way in which a run takes more than it gives. A run has at most one of the first four, and may
 * have the others besides.
 */
public enum Waste {
  TIMEOUTS,
  FAILURES,
  INTERRUPTIONS,
  CANCELLATIONS,
  IDLE_CORES,
  /** In GiB-hours. The others are in core-hours. */
  UNUSED_MEMORY,
  UNUSED_WALL_TIME;

  /** A job with one thread on each core of two shows 50%, and is not idle. */
  public static final double IDLE_BELOW = 0.4;

  /** A request is oversized if the run used less than this share of it. */
  public static final double OVERSIZED_BELOW = 0.25;

  /** In shorter runs the start-up dominates the CPU time, and sampling misses the memory's peak. */
  private static final double SHORTEST_JUDGED_S = 600;

  private static final double GIB = 1L << 30;

  /** What the run had of the resource; NaN if the log cannot show this waste for it. */
  double held(Run run) {
    boolean shown =
        switch (this) {
          case TIMEOUTS -> run.showsTimeout() && run.ending() != Ending.UNKNOWN;
          case FAILURES, INTERRUPTIONS, CANCELLATIONS -> run.ending() != Ending.UNKNOWN;
          case IDLE_CORES, UNUSED_MEMORY, UNUSED_WALL_TIME -> Double.isFinite(usedShare(run));
        };
    if (!shown) {
      return Double.NaN;
    }
    return switch (this) {
      case UNUSED_MEMORY -> run.request().memoryBytes() / GIB * run.hours();
      case UNUSED_WALL_TIME -> run.request().timeS() / Run.HOUR * run.request().cores();
      default -> run.coreHours();
    };
  }

  /** The share of that which was put to use, up to 1. */
  double usedShare(Run run) {
    return switch (this) {
      case TIMEOUTS -> run.ending() == Ending.TIMEOUT ? 0 : 1;
      case FAILURES -> run.ending().isFailure() ? 0 : 1;
      case INTERRUPTIONS -> run.ending() == Ending.INTERRUPTED ? 0 : 1;
      case CANCELLATIONS -> run.ending() == Ending.CANCELLED ? 0 : 1;
      case IDLE_CORES -> shareOf(run.use().cpuShare(), 1);
      case UNUSED_MEMORY -> shareOf(run.use().memoryBytes(), run.request().memoryBytes());
      // A run that was cut short says nothing of its request.
      case UNUSED_WALL_TIME ->
          run.ending() == Ending.FINISHED
              ? shareOf(run.durationS(), run.request().timeS())
              : Double.NaN;
    };
  }

  private static double shareOf(double used, double requested) {
    return requested > 0 ? Math.min(1, used / requested) : Double.NaN;
  }

  /** Whether a run that used this share is a clear case, which someone could mend. */
  boolean isClearCase(Run run, double usedShare) {
    boolean longEnough = run.durationS() >= SHORTEST_JUDGED_S;
    return switch (this) {
      // A job on GPUs may leave its cores idle by design.
      case IDLE_CORES -> usedShare < IDLE_BELOW && longEnough && !(run.request().gpus() > 0);
      case UNUSED_MEMORY -> usedShare < OVERSIZED_BELOW && longEnough;
      case UNUSED_WALL_TIME -> usedShare < OVERSIZED_BELOW;
      default -> usedShare == 0;
    };
  }
}
