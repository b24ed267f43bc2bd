package myrmex.learning.thermal;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import myrmex.core.Curve;

/**
 * The metrics of telemetry, in the order of a curve's values, and the readings that are possible.
 */
public enum Sensor {
  CPU_PCT(0, 100),
  INLET_TEMP_C(1, 60),
  POWER_W(1, 20_000),
  CPU_TEMP_C(1, 125);

  /** Those that the model predicts. */
  public static final List<Sensor> PREDICTED = List.of(POWER_W, CPU_TEMP_C);

  private final double least;
  private final double most;

  Sensor(double least, double most) {
    this.least = least;
    this.most = most;
  }

  public static List<String> metrics() {
    return Arrays.stream(values()).map(Sensor::toString).toList();
  }

  double[] readings(Curve curve) {
    return curve.values()[List.of(values()).indexOf(this)];
  }

  /** The part of a prediction that belongs to one of {@link #PREDICTED}. */
  double of(Heat heat) {
    return this == POWER_W ? heat.powerW() : heat.tempC();
  }

  boolean isPossible(double reading) {
    return reading >= least && reading <= most;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
