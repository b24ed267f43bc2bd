package myrmex.colony.packing;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a search has come. It is all that passes from one round to the next, and so is a
 * checkpoint too.
 *
 * @param best the host of each series in the best placement, in the terrain's order
 * @param failedAt the most hosts at which an attempt has failed
 * @param failures how often one has failed with one host less than the best
 * @param rounds how many lie behind it
 * @param seconds the time that they took
 */
public record PackState(
    int[] best,
    int failedAt,
    int failures,
    @Nullable Attempt attempt,
    String device,
    int rounds,
    double seconds) {
  /**
   * A search for a placement on a fixed set of hosts, which may be overloaded on the way.
   *
   * @param hosts their numbers in a placement
   * @param hostOf each series' place in that list
   * @param trails for each series, how steadily the best ants have left it where it was, from 0 to
   *     1
   * @param length in steps, of which {@code done} lie behind it
   */
  public record Attempt(
      int[] hosts, int[] hostOf, float[] trails, long length, long done, long overload) {}

  static int hostsOf(int[] placement) {
    return (int) Arrays.stream(placement).distinct().count();
  }

  public int hosts() {
    return hostsOf(best);
  }

  /** Every island goes on from the state with the fewest hosts, and then the least overload. */
  static PackState bestOf(List<PackState> states) {
    return Collections.min(
        states,
        Comparator.comparingInt(PackState::hosts)
            .thenComparingLong(
                state -> state.attempt == null ? Long.MAX_VALUE : state.attempt.overload));
  }

  PackState at(double laterSeconds) {
    return new PackState(best, failedAt, failures, attempt, device, rounds, laterSeconds);
  }

  PackState afterRound(double secondsInAll) {
    return new PackState(best, failedAt, failures, attempt, device, rounds + 1, secondsInAll);
  }
}
