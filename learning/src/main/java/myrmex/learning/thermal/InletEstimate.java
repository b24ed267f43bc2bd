package myrmex.learning.thermal;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The effect of the inlet temperature, with the evidence for it.
 *
 * @param slopes what the regression found, even if that is not trusted; null if none could be made
 * @param whyAssumed null if both figures are fitted
 */
public record InletEstimate(
    InletEffect effect, @Nullable Slopes slopes, @Nullable String whyAssumed)
    implements Serializable {
  private static final ThermalState LARGEST_ERROR = new ThermalState(0.5, 0.15);

  /** Power may read a little under 0 by chance where fans and leakage do not respond. */
  private static final ThermalState LEAST_PLAUSIBLE = new ThermalState(-0.1, 0.3);

  private static final ThermalState MOST_PLAUSIBLE = new ThermalState(10, 1.5);

  /** What one degree adds, and the range of the room's air that shows it. */
  public record Slopes(ThermalState perC, ThermalState standardError, double swingC)
      implements Serializable {}

  static InletEstimate assumed(String why) {
    return new InletEstimate(InletEffect.ASSUMED, null, why);
  }

  /**
   * Trusts a slope only if it is precise and physically plausible. If that of the temperature is
   * not, the regression has not found the air's effect, and neither is trusted.
   */
  static InletEstimate of(Slopes slopes) {
    String ofTemp = doubt(slopes, Sensor.CPU_TEMP_C);
    if (ofTemp != null) {
      return new InletEstimate(InletEffect.ASSUMED, slopes, ofTemp);
    }
    String ofPower = doubt(slopes, Sensor.POWER_W);
    ThermalState perC = slopes.perC();
    double watts = ofPower == null ? Math.max(0, perC.powerW()) : InletEffect.ASSUMED.wattsPerC();
    return new InletEstimate(
        new InletEffect(watts, perC.tempC(), ofPower == null, true, slopes.swingC()),
        slopes,
        ofPower);
  }

  private static @Nullable String doubt(Slopes slopes, Sensor sensor) {
    double slope = sensor.of(slopes.perC());
    if (!(sensor.of(slopes.standardError()) <= sensor.of(LARGEST_ERROR))) {
      return "the slope of " + sensor + " is too uncertain";
    }
    return slope < sensor.of(LEAST_PLAUSIBLE) || slope > sensor.of(MOST_PLAUSIBLE)
        ? "the slope of " + sensor + " is not physically plausible"
        : null;
  }
}
