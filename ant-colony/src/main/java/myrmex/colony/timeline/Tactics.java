package myrmex.colony.timeline;

import java.io.Serializable;
import java.util.EnumSet;
import java.util.Set;
import myrmex.colony.Mechanism;
import myrmex.gpu.Device;

/**
 * What a {@link Colony} may use.
 *
 * @param usesPheromone false for the local search alone
 * @param exact whether a complete search may run beside the ants
 */
public record Tactics(
    Set<Mechanism> mechanisms, boolean usesPheromone, boolean exact, Device device)
    implements Serializable {
  /** Everything, on the CPU. */
  public static final Tactics ALL =
      new Tactics(Set.copyOf(EnumSet.allOf(Mechanism.class)), true, true, Device.CPU);

  public boolean uses(Mechanism mechanism) {
    return mechanisms.contains(mechanism);
  }
}
