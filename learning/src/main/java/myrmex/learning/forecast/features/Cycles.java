package myrmex.learning.forecast.features;

/**
 * The cycles of the clock, in steps.
 *
 * @param hour 12 if an hour is not a whole number of several steps
 * @param day 0 in that case, and so is the week
 */
record Cycles(int hour, int day, int week) {
  static Cycles of(long stepSeconds) {
    return new Cycles(
        stepsIn(3600, stepSeconds, 12),
        stepsIn(86_400, stepSeconds, 0),
        stepsIn(604_800, stepSeconds, 0));
  }

  static int stepsIn(long seconds, long stepSeconds, int otherwise) {
    return seconds % stepSeconds == 0 && seconds > stepSeconds
        ? (int) (seconds / stepSeconds)
        : otherwise;
  }
}
