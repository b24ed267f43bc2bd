package myrmex.learning.demand;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.learning.Holdout;
import myrmex.learning.forecast.CurveSplitter;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * Cuts curves at one time. Plans see only the earlier part, and are scored on the later part.
 *
 * @param earlier the curves up to the cut, with their gaps; without those that start later
 * @param known those with their gaps filled
 */
public record Backtest(
    KnownLoads whole, List<Curve> earlier, KnownLoads known, PlanningWindow window) {
  /**
   * How a plan fared. A host-step is overloaded if any metric is over its capacity.
   *
   * @param risk the overload that was aimed for, or the share of a series' past that was cut off
   * @param expectedOverload if the method has an estimate
   */
  public record Score(
      String method,
      double risk,
      int hosts,
      long overloadedHostSteps,
      double overloadedShare,
      @Nullable Double expectedOverload) {}

  /**
   * Refuses a cut that leaves too little to train a forecaster on, or too much to forecast.
   *
   * @param whole the {@code curves} with their gaps filled
   * @param longestHorizon in steps
   */
  public static Backtest of(
      List<Curve> curves, KnownLoads whole, Holdout holdout, int longestHorizon) {
    long[] times = whole.times();
    int steps = holdout.known(times.length);
    if (steps < CurveSplitter.FEWEST_POINTS
        || steps == times.length
        || (whole.lastTime() - times[steps - 1]) / curves.get(0).stepSeconds() > longestHorizon) {
      throw new BadInputException(
          "--holdout leaves %d of %d steps to plan from. The backtest needs %d, and a later part of 1 to %d steps."
              .formatted(steps, times.length, CurveSplitter.FEWEST_POINTS, longestHorizon));
    }
    long now = times[steps - 1];
    // Gaps are filled after the cut is made, so that no later value reaches a plan.
    List<Curve> earlier =
        curves.stream().map(curve -> curve.until(now)).filter(KnownLoads::hasEveryMetric).toList();
    KnownLoads known = new KnownLoads(whole.metrics(), earlier);
    return new Backtest(
        whole, earlier, known, PlanningWindow.of(known.curves(), now, whole.lastTime() - now));
  }

  /** The earlier curves of the series that are planned for. */
  public Loads pastCurves() {
    return Loads.of(window.active(), known.times());
  }

  /** Each of them at one level: its past peak, once this share of its values is cut off. */
  public Loads pastPeaks(double cutOff) {
    return new Loads(
        window.active().stream().map(Curve::name).toList(),
        new long[] {window.now()},
        window.active().stream()
            .map(
                curve ->
                    Arrays.stream(curve.values())
                        .mapToDouble(own -> StatUtils.percentile(own, 100 * (1 - cutOff)))
                        .toArray())
            .toList());
  }

  /** What the planned series really needed in the later part. */
  public Loads truth() {
    Set<String> planned = window.active().stream().map(Curve::name).collect(Collectors.toSet());
    return Loads.of(
        whole.curves().stream().filter(curve -> planned.contains(curve.name())).toList(),
        window.times());
  }
}
