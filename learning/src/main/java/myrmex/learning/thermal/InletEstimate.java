package myrmex.learning.thermal;

import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The effect of the inlet temperature, with the evidence for it.
 *
 * @param slopes what the regression found, even if that is not trusted; null if none could be made
 * @param whyAssumed null if the effect is fitted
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

  /** Trusts the slopes only if both are precise and physically plausible. */
  static InletEstimate of(Slopes slopes) {
    for (Sensor sensor : Sensor.PREDICTED) {
      double slope = sensor.of(slopes.perC());
      boolean precise = sensor.of(slopes.standardError()) <= sensor.of(LARGEST_ERROR);
      if (!precise || slope < sensor.of(LEAST_PLAUSIBLE) || slope > sensor.of(MOST_PLAUSIBLE)) {
        return new InletEstimate(
            InletEffect.ASSUMED,
            slopes,
            String.format(
                Locale.ROOT,
                "the slope of %s is %s",
                sensor,
                precise ? "not physically plausible" : "too uncertain"));
      }
    }
    ThermalState perC = slopes.perC();
    return new InletEstimate(
        new InletEffect(Math.max(0, perC.powerW()), perC.tempC(), true, slopes.swingC()),
        slopes,
        null);
  }
}
