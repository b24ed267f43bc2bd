package myrmex.learning.thermal;

/**
 * One server at one time.
 *
 * @param measured NaN where the reading is left out
 * @param raw as it was recorded
 */
record Sample(
    int server,
    long time,
    LoadFeatures loads,
    double inletC,
    ThermalState measured,
    ThermalState raw) {
  /** The load to the nearest tenth, from 0 to 10. */
  int loadBand() {
    return (int) Math.round(10 * loads.now());
  }

  boolean isComplete() {
    return !Double.isNaN(measured.powerW() + measured.tempC());
  }
}
