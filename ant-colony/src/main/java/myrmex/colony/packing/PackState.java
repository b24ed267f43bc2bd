package myrmex.colony.packing;

import java.io.Serializable;
import myrmex.core.search.SearchState;
import org.jspecify.annotations.Nullable;

/**
 * The search between two rounds. It is stored as a checkpoint, whose keys are these components'
 * names.
 *
 * @param best the host of each bundle in the best placement, in the order of the kernel's weights.
 *     Until one is found, some have none.
 * @param failedAt the highest cost at which an attempt has failed
 * @param failures how often one has failed that was the least step from the best
 * @param rounds how many have finished
 * @param seconds the time that they took
 */
public record PackState(
    int[] best,
    double failedAt,
    int failures,
    @Nullable Attempt attempt,
    String device,
    int rounds,
    double seconds)
    implements SearchState, Serializable {
  /**
   * A search for a placement on a fixed set of hosts, which may be overloaded on the way.
   *
   * @param hosts their numbers in a placement
   * @param hostOf each series' place in that list
   * @param trails for each series, how steadily the best ants have left it where it was, from 0 to
   *     1
   * @param length in steps, of which {@code done} have been taken
   */
  public record Attempt(
      int[] hosts, int[] hostOf, float[] trails, long length, long done, long overload)
      implements Serializable {}

  static int hostsOf(int[] placement) {
    return HostNumbers.used(placement).length;
  }

  public int hosts() {
    return hostsOf(best);
  }

  PackState afterRound(double secondsInAll) {
    return new PackState(best, failedAt, failures, attempt, device, rounds + 1, secondsInAll);
  }
}
