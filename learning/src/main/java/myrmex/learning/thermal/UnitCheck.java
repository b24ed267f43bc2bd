package myrmex.learning.thermal;

import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import myrmex.core.BadInputException;
import myrmex.core.Curve;

/** Tells a column in the wrong unit from one with some bad readings, which screening leaves out. */
final class UnitCheck {
  /** Servers that are off read 0, so more readings may be too low than too high. */
  private static final double MOST_TOO_HIGH = 0.2;

  private static final double MOST_TOO_LOW = 0.8;

  private final Sensor sensor;
  private final DoubleSummaryStatistics all = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics tooHigh = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics tooLow = new DoubleSummaryStatistics();

  UnitCheck(Sensor sensor) {
    this.sensor = sensor;
  }

  void add(Curve curve) {
    for (double reading : sensor.readings(curve)) {
      if (!Double.isNaN(reading)) {
        all.accept(reading);
        if (!sensor.isPossible(reading)) {
          (sensor.isTooHigh(reading) ? tooHigh : tooLow).accept(reading);
        }
      }
    }
  }

  void requireRightUnit() {
    refuseIfOver(MOST_TOO_HIGH, tooHigh);
    refuseIfOver(MOST_TOO_LOW, tooLow);
    if (sensor == Sensor.CPU_PCT && all.getMax() > 0 && all.getMax() <= 1) {
      throw new BadInputException(
          "no reading of cpu_pct is over 1; it must be "
              + sensor.range()
              + ". Multiply a share by 100.");
    }
  }

  private void refuseIfOver(double share, DoubleSummaryStatistics bad) {
    if (bad.getCount() > share * all.getCount()) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "%d%% of the readings of %s are impossible, with a mean of %.4g; it must be %s. Convert it, and ingest again.",
              100 * bad.getCount() / all.getCount(),
              sensor,
              bad.getAverage(),
              sensor.range()));
    }
  }
}
