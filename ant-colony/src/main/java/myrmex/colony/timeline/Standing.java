package myrmex.colony.timeline;

import java.io.Serializable;
import myrmex.colony.Timeline;

/**
 * Where a {@link Colony} stands between two rounds: all that it takes to go on.
 *
 * @param value the objective of {@code best}; infinite while that misses the goal's deadline
 * @param trails the pheromone and the prices that the ants have learned. Their number is the same
 *     in every round, and the islands' are averaged.
 */
public record Standing(Timeline best, double value, Bound bound, float[] trails)
    implements Serializable {
  /** For another colony, which has trails of its own. */
  public Standing with(float[] otherTrails) {
    return new Standing(best, value, bound, otherTrails);
  }
}
