package myrmex.colony.timeline;

import java.io.Serializable;
import java.util.List;
import myrmex.colony.Improvement;
import myrmex.colony.search.Round;

/**
 * A search for a timeline of one workload, with one goal. Its constructor makes the first timeline
 * and the bound, from the workload and the {@link Tactics} alone. Islands share it or get a
 * serialized copy, so it never changes.
 */
public interface Colony extends Serializable {
  /** Before the first round. The bound is also what a baseline is measured against. */
  Standing start();

  /**
   * Runs one island for one round. A round in steps gives the same result on any cores and device.
   *
   * @param goodEnough the round ends early at this value, or when the value meets the bound
   */
  Findings improve(Standing from, Round round, int island, int cores, double goodEnough)
      throws InterruptedException;

  /** The heap that an island takes, with its copy of this colony. */
  long heapBytes();

  /**
   * What an island found.
   *
   * @param standing never worse than the one that it started from
   * @param history in seconds from the start of the round
   * @param device starts with {@code cpu} or {@code gpu}
   */
  record Findings(Standing standing, long steps, List<Improvement> history, String device)
      implements Serializable {}
}
