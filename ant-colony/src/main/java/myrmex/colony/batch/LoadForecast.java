package myrmex.colony.batch;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import myrmex.core.BadInputException;
import myrmex.core.Fleet;
import myrmex.core.TypedNumber;

/**
 * The forecast load on the rows of a fleet that name a background series.
 *
 * @param loads for each such row, the share of a VM that is taken in each step from the start
 * @param start the time of the first step, which follows the latest point of any of the series
 */
public record LoadForecast(Source source, Map<Integer, double[]> loads, long start) {
  /** However high its other load, a VM gives its tasks some time. */
  private static final double HIGHEST_LOAD = 0.95;

  /**
   * Where the forecasts came from.
   *
   * @param basis which of the forecast's columns the values are
   * @param metric what the series measure
   */
  public record Source(String name, String basis, String metric, long stepSeconds) {}

  /** One step of a series' forecast. {@code lastKnown} is the series' last real value. */
  public record Step(String kind, long time, double value, double lastKnown) {}

  /**
   * Turns the steps of each series, in the order of time, into shares of a VM from a common start.
   */
  public static LoadForecast of(
      NamedFleet fleet, Source source, Map<String, List<Step>> stepsOfSeries) {
    Map<Integer, Fleet.Background> backgrounds = fleet.fleet().backgrounds();
    Function<Fleet.Background, List<Step>> stepsOf =
        background -> stepsOfSeries.getOrDefault(background.series(), List.of());
    backgrounds.forEach(
        (row, background) ->
            requireUsable(
                "%s: the background of %s is %s"
                    .formatted(
                        fleet.name(),
                        BadInputException.quote(fleet.fleet().types().get(row).name()),
                        BadInputException.quote(background.series())),
                background,
                source,
                stepsOf.apply(background)));
    long start =
        backgrounds.values().stream()
            .map(stepsOf)
            .mapToLong(steps -> steps.get(0).time())
            .max()
            .orElseThrow();
    Map<Integer, double[]> loads = new TreeMap<>();
    backgrounds.forEach(
        (row, background) -> {
          List<Step> steps = stepsOf.apply(background);
          long past = (start - steps.get(0).time()) / source.stepSeconds();
          if (past >= steps.size()) {
            throw new BadInputException(
                "%s: the series %s ended %,d steps before the latest, and its forecast in %s does not reach the start of the batch. Run predict with a longer --horizon, or take that background out."
                    .formatted(
                        fleet.name(),
                        BadInputException.quote(background.series()),
                        past,
                        source.name()));
          }
          double full =
              Double.isNaN(background.full()) ? (isPercent(source) ? 100 : 1) : background.full();
          loads.put(
              row,
              steps.stream()
                  .skip(past)
                  .mapToDouble(step -> Math.max(0, Math.min(HIGHEST_LOAD, step.value() / full)))
                  .toArray());
        });
    return new LoadForecast(source, loads, start);
  }

  private static boolean isPercent(Source source) {
    return source.metric().endsWith("_pct");
  }

  private static void requireUsable(
      String subject, Fleet.Background background, Source source, List<Step> steps) {
    if (steps.isEmpty()) {
      throw new BadInputException(
          "%s, and %s has no forecast of that series. Check the name, and whether it is in too_short/ there."
              .formatted(subject, source.name()));
    }
    if (steps.stream().map(Step::kind).distinct().count() > 1) {
      throw new BadInputException(
          "%s, and %s has series of several kinds by that name. Run predict with --kind."
              .formatted(subject, source.name()));
    }
    double last = steps.get(0).lastKnown();
    if (Double.isNaN(background.full())
        && !isPercent(source)
        && (source.metric().equals("cores") || last > 2)) {
      throw new BadInputException(
          "%s, whose last value of %s is no share of a VM. Give the value at which a VM is full in a column background_full."
              .formatted(
                  subject,
                  TypedNumber.format(new BigDecimal(last, new MathContext(5)).doubleValue())));
    }
  }

  /** A row's mean load from the start for this long. Past the horizon, its last forecast holds. */
  double meanLoad(int row, double seconds) {
    double[] steps = loads.get(row);
    if (steps == null) {
      return 0;
    }
    double length = Math.max(1, seconds / source.stepSeconds());
    double last = steps[steps.length - 1];
    double mean = last;
    for (int step = 0; step < steps.length; step++) {
      mean += (steps[step] - last) * Math.max(0, Math.min(1, length - step)) / length;
    }
    return mean;
  }
}
