package myrmex.learning.thermal;

import java.io.Serializable;
import java.util.Locale;

/**
 * What one more degree at every inlet adds to a server's power and CPU temperature, at equal load.
 *
 * @param wattsFitted whether the telemetry shows that figure; otherwise it is that of {@link
 *     #ASSUMED}
 * @param swingC the range of the room's inlet temperature that they were fitted over; 0 if both are
 *     assumed
 */
public record InletEffect(
    double wattsPerC, double degreesPerC, boolean wattsFitted, boolean degreesFitted, double swingC)
    implements Serializable {
  /** The CPU follows the air, and fans and leakage take a little more power. */
  public static final InletEffect ASSUMED = assumed(1, 1);

  /** Figures that no telemetry stands behind. */
  public static InletEffect assumed(double wattsPerC, double degreesPerC) {
    return new InletEffect(wattsPerC, degreesPerC, false, false, 0);
  }

  /** Both figures, and where each is from. */
  public String inWords() {
    return String.format(
        Locale.ROOT,
        "%.2f W (%s) and %.2f C (%s)",
        wattsPerC,
        wattsFitted ? "fitted" : "assumed",
        degreesPerC,
        degreesFitted ? "fitted" : "assumed");
  }
}
