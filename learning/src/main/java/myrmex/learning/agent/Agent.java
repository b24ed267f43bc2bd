package myrmex.learning.agent;

import java.io.Serializable;
import myrmex.learning.allocator.QNetwork;
import myrmex.learning.plan.Tactic;

/**
 * What the agent has learned.
 *
 * @param tactic the prices behind the estimate that the network of placements corrects. They are
 *     stored, since the network was fitted with them.
 */
public record Agent(Tactic tactic, QNetwork placement, QNetwork pool, QNetwork supply)
    implements Serializable {
  /** It acts on the estimates alone. */
  public static Agent untrained(long seed) {
    return new Agent(
        Tactic.PLAIN,
        QNetwork.untrained(Decision.PLACEMENT.inputs(), seed),
        QNetwork.untrained(Decision.POOL.inputs(), seed),
        QNetwork.untrained(Decision.SUPPLY.inputs(), seed));
  }
}
