package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.Optional;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.etl.schema.CurveTable;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.DirectForecaster;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.features.Features;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * How far a model is to forecast, and whether the history allows that.
 *
 * @param steps null for the default
 * @param demanded whether a history that is too short to train for them all is refused
 */
public record Horizon(@Nullable Integer steps, boolean demanded) {
  private static final long DAY_SECONDS = 86_400;
  private static final long MICROS = 1_000_000;

  /** By default that of an earlier model, a day for a job log's load, and otherwise a few steps. */
  int stepsFor(CurveTable table, @Nullable Forecaster earlier) {
    if (steps != null) {
      return steps;
    }
    if (earlier instanceof DirectForecaster direct) {
      return direct.features().horizon();
    }
    int usual = ForecastRow.Request.DEFAULT.horizon();
    int day = (int) Math.min(Features.LONGEST, DAY_SECONDS / table.stepSeconds());
    return table.ofLoad() ? Math.max(usual, day) : usual;
  }

  /**
   * Refuses a test time that the table's first and last times rule out, before any work is done.
   */
  void requireWithin(CurveTable table, ForecastSettings settings) throws IOException {
    Long from = settings.testFrom();
    if (from == null) {
      return;
    }
    Optional<TimeRange> range = table.range();
    if (range.isEmpty()) {
      return;
    }
    long step = table.stepSeconds();
    long first = range.get().sinceMicros() / MICROS;
    long last = range.get().untilMicros() / MICROS;
    long needed = CurveSplitter.FEWEST_POINTS;
    while (demanded && steps != null && longestAfter(needed) < steps) {
      needed++;
    }
    long earliest = first + needed * step;
    if (earliest > last) {
      long known = ((from > first ? Math.min(from, last) : last) - first) / step;
      requireTrainable(CurveSplitter.VALIDATION.known((int) known));
    }
    if (from > last || from < earliest) {
      long usual = Math.max(earliest, last - (last - first) / step / 5 * step);
      throw new BadInputException(
          "--test-from is %s, and the history runs from %s to %s. %sGive a time from %d to %d, such as %d."
              .formatted(
                  timeInWords(from),
                  timeInWords(first),
                  timeInWords(last),
                  from > first && from <= last
                      ? "Training needs " + Words.count(needed, "step") + " before it. "
                      : "",
                  Math.min(earliest, last),
                  last,
                  Math.min(usual, last)));
    }
  }

  private static String timeInWords(long seconds) {
    String words = Words.time((double) seconds);
    return words.endsWith(" s") ? "" + seconds : seconds + " (" + words + ")";
  }

  /** The longest horizon that can be trained for on so many steps before the test part. */
  private static int longestAfter(long known) {
    return longestFitted(CurveSplitter.VALIDATION.known((int) known));
  }

  private static int longestFitted(int fitted) {
    return Math.max(1, fitted - CurveSplitter.FEWEST_POINTS);
  }

  /** Refuses a horizon of which a curve with so many steps to fit to has no example. */
  void requireTrainable(int fitted) {
    if (demanded && steps != null && steps > longestFitted(fitted)) {
      throw new BadInputException(
          ("--horizon is %d, and the longest curve has only %s to train on, before its validation"
                  + " and test parts. Give --horizon %d or less, or ingest a longer history.")
              .formatted(steps, Words.count(fitted, "step"), longestFitted(fitted)));
    }
  }
}
