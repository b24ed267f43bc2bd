package myrmex.queue.policy;

import java.io.Serializable;
import java.util.Set;
import myrmex.colony.Mechanism;

/**
 * How the colony plans.
 *
 * @param steps the orders that it tries at an event
 * @param without the mechanisms that are switched off
 */
public record ColonySettings(long seed, int steps, Set<Mechanism> without) implements Serializable {
  public static final int DEFAULT_STEPS = 64;
  public static final ColonySettings DEFAULT = new ColonySettings(1, DEFAULT_STEPS, Set.of());
}
