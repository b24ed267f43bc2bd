package myrmex.learning.demand;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.learning.Holdout;
import myrmex.learning.forecast.CurveSplitter;

/**
 * Cuts curves at one time. Plans see only the earlier part, and are scored on the later part.
 *
 * @param knownTimes the steps before the cut
 * @param earlier the curves up to the cut, with their gaps; without those that start later
 */
public record Backtest(
    KnownLoads whole, long[] knownTimes, List<Curve> earlier, PlanningWindow window) {
  /** One way to estimate the loads, which are then packed over {@code times}. */
  public record Plan(
      String method, double risk, List<? extends Estimator> byMetric, long[] times) {}

  /** How a plan fared. A host-step is overloaded if any metric is over its capacity. */
  public record Score(
      String method, double risk, int hosts, long overloadedHostSteps, double overloadedShare) {}

  /**
   * Refuses a cut that leaves too little to train a forecaster on, or too much to forecast.
   *
   * @param whole the {@code curves} with their gaps filled
   * @param longestHorizon in steps
   */
  public static Backtest of(
      List<Curve> curves, KnownLoads whole, Holdout holdout, int longestHorizon) {
    long[] times = whole.times();
    int known = holdout.known(times.length);
    if (known < CurveSplitter.FEWEST_POINTS
        || known == times.length
        || (whole.lastTime() - times[known - 1]) / curves.get(0).stepSeconds() > longestHorizon) {
      throw new BadInputException(
          "--holdout leaves %d of %d steps to plan from. The backtest needs %d, and a later part of 1 to %d steps."
              .formatted(known, times.length, CurveSplitter.FEWEST_POINTS, longestHorizon));
    }
    long now = times[known - 1];
    // Gaps are filled after the cut is made, so that no later value reaches a plan.
    List<Curve> earlier =
        curves.stream().map(curve -> curve.until(now)).filter(Backtest::hasEveryMetric).toList();
    return new Backtest(
        whole,
        Arrays.copyOf(times, known),
        earlier,
        PlanningWindow.of(
            new KnownLoads(whole.metrics(), earlier).curves(), now, whole.lastTime()));
  }

  private static boolean hasEveryMetric(Curve curve) {
    return IntStream.range(0, curve.values().length)
        .allMatch(metric -> curve.select(metric).size() > 0);
  }

  /** The last time before the cut. */
  public long plannedAt() {
    return knownTimes[knownTimes.length - 1];
  }

  /**
   * Every method at every risk. The two that only repeat the past are also tried at risk 0, where
   * they cut nothing off.
   *
   * @param forecasts for each metric, trained on the earlier part
   */
  public List<Plan> plans(List<Double> risks, List<ForecastEstimator> forecasts) {
    long[] later = window.times();
    List<Double> withZero = Stream.concat(risks.stream(), Stream.of(0.0)).toList();
    List<Plan> plans = new ArrayList<>();
    // A constant level needs only one step.
    withZero.forEach(
        risk ->
            plans.add(plan("past-peaks", risk, Baselines::pastQuantile, Arrays.copyOf(later, 1))));
    withZero.forEach(
        risk -> plans.add(plan("past-curves", risk, Baselines::pastCurve, knownTimes)));
    risks.forEach(risk -> plans.add(plan("persistence", risk, Baselines::persistence, later)));
    List<ForecastEstimator> lstm = forecasts.stream().map(ForecastEstimator::ofLstm).toList();
    risks.forEach(risk -> plans.add(new Plan("lstm", risk, lstm, later)));
    risks.forEach(risk -> plans.add(new Plan("default", risk, forecasts, later)));
    return plans;
  }

  private Plan plan(String method, double risk, Estimator forAll, long[] times) {
    return new Plan(method, risk, Collections.nCopies(whole.metrics().size(), forAll), times);
  }

  public Loads estimate(Plan plan) {
    return window.estimate(plan.byMetric, plan.times, plan.risk);
  }

  /** What the planned series really needed in the later part. */
  public Loads truth() {
    Set<String> planned = window.active().stream().map(Curve::name).collect(Collectors.toSet());
    return Loads.of(
        whole.curves().stream().filter(curve -> planned.contains(curve.name())).toList(),
        window.times());
  }

  public Score score(Plan plan, int hosts, long overloadedHostSteps) {
    double share = (double) overloadedHostSteps / hosts / window.times().length;
    return new Score(plan.method, plan.risk, hosts, overloadedHostSteps, share);
  }
}
