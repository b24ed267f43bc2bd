package myrmex.learning.thermal;

import java.io.Serializable;

/**
 * What one more degree at every inlet adds to a server's power and CPU temperature, at equal load.
 *
 * @param fitted whether the telemetry shows both figures; otherwise they are those of {@link
 *     #ASSUMED}
 * @param swingC the range of the room's inlet temperature that they were fitted over; 0 if assumed
 */
public record InletEffect(double wattsPerC, double degreesPerC, boolean fitted, double swingC)
    implements Serializable {
  /** The CPU follows the air, and fans and leakage take a little more power. */
  public static final InletEffect ASSUMED = new InletEffect(1, 1, false, 0);
}
