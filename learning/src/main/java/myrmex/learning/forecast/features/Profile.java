package myrmex.learning.forecast.features;

/** The seasonal forecasts that are also offered after a shift to the curve's present level. */
enum Profile {
  SIX_STEPS,
  HOURS,
  DAYS,
  /** Of the same time of day and half an hour either side, as a coarser step would give. */
  COARSE_DAYS,
  /** Of the same time of the week and an hour either side. */
  COARSE_WEEKS;

  static final Profile[] ALL = values();

  /** The values whose median it is. */
  Sample sample(Seasons seasons, Cycles cycles, SlottedCurve curve, long slot, long last) {
    int hour = Math.max(1, cycles.day() / 24);
    return switch (this) {
      case SIX_STEPS -> seasons.at(curve, 0, slot, last, 6, 7);
      case HOURS -> seasons.at(curve, 0, slot, last, cycles.hour(), 11);
      case DAYS -> seasons.at(curve, 0, slot, last, cycles.day(), 7);
      case COARSE_DAYS -> seasons.around(curve, slot, last, cycles.day(), 5, (hour + 1) / 2);
      case COARSE_WEEKS -> seasons.around(curve, slot, last, cycles.week(), 5, hour);
    };
  }
}
