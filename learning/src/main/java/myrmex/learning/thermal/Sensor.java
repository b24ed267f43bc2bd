package myrmex.learning.thermal;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import myrmex.core.Curve;

/**
 * The metrics of telemetry, in the order of a curve's values, and the readings that are possible.
 */
public enum Sensor {
  CPU_PCT(0, 100, "percent"),
  INLET_TEMP_C(1, 60, "degrees Celsius"),
  POWER_W(1, 20_000, "watts"),
  CPU_TEMP_C(1, 125, "degrees Celsius");

  /** Those that the model predicts. */
  static final List<Sensor> PREDICTED = List.of(POWER_W, CPU_TEMP_C);

  private final double least;
  private final double most;
  private final String unit;

  Sensor(double least, double most, String unit) {
    this.unit = unit;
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
  double of(ThermalState heat) {
    return this == POWER_W ? heat.powerW() : heat.tempC();
  }

  /** For a message. */
  String range() {
    return String.format(Locale.ROOT, "in %s, from %.0f to %,.0f", unit, least, most);
  }

  boolean isTooHigh(double reading) {
    return reading > most;
  }

  boolean isPossible(double reading) {
    return reading >= least && reading <= most;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
