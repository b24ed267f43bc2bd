package myrmex.queue.site;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Replayed against logged waits, for the jobs on which the rules were fitted and for the others.
 *
 * @param splitS the later part has the jobs submitted from then on, in epoch seconds
 */
public record HoldOut(double splitS, Part earlier, Part later) implements Serializable {
  /** A replay is trusted if its mean wait is off by at most this share of the logged one. */
  public static final double TOLERANCE = 0.3;

  /** Whether a replayed mean wait is within {@link #TOLERANCE} of the logged one. */
  public static boolean isNear(double replayedS, double loggedS) {
    return Math.abs(replayedS - loggedS) <= TOLERANCE * loggedS;
  }

  /**
   * The same jobs in the log and in two replays.
   *
   * @param replayed with the inferred rules, under the policy that matches best
   * @param plain on one pool without rules, under EASY
   * @param error the replayed mean wait over the logged one, less 1; null if no job waited
   * @param plainError likewise
   * @param withinTolerance whether the replayed mean wait is near enough to the logged one
   */
  public record Part(
      int jobs,
      WaitFigures logged,
      WaitFigures replayed,
      WaitFigures plain,
      @Nullable Double error,
      @Nullable Double plainError,
      boolean withinTolerance)
      implements Serializable {
    static Part of(int jobs, WaitFigures logged, WaitFigures replayed, WaitFigures plain) {
      return new Part(
          jobs,
          logged,
          replayed,
          plain,
          errorOf(replayed, logged),
          errorOf(plain, logged),
          isNear(replayed.meanS(), logged.meanS()));
    }

    private static @Nullable Double errorOf(WaitFigures replayed, WaitFigures logged) {
      return logged.meanS() > 0 ? replayed.meanS() / logged.meanS() - 1 : null;
    }
  }
}
