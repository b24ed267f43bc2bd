package myrmex.colony.risk;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.HostType;
import myrmex.colony.packing.Demands;

/** The loads that are expected after a history, by a model that was checked on that history. */
public final class Outlook {
  private final SelfCheck check;
  private final Calibration calibration;
  private final Scenarios scenarios;
  private final Ceilings ceilings;
  private final Optional<ForecastCheck> forecastCheck;

  private Outlook(
      SelfCheck check,
      Calibration calibration,
      Scenarios scenarios,
      Ceilings ceilings,
      Optional<ForecastCheck> forecastCheck) {
    this.check = check;
    this.calibration = calibration;
    this.scenarios = scenarios;
    this.ceilings = ceilings;
    this.forecastCheck = forecastCheck;
  }

  /**
   * Checks the model, and fits it to the whole history.
   *
   * @param history {@link History#isLongEnough}
   * @param target the share of host-steps that may be overloaded
   */
  public static Outlook of(
      History history, Estate estate, long horizonSeconds, double target, long seed) {
    SelfCheck check =
        new SelfCheck(history, usualType(history, estate).capacity(), horizonSeconds, target, seed);
    Calibration found = check.run();
    History ahead = LevelForecast.apply(found.levels(), history, horizonSeconds);
    return new Outlook(
        check,
        found,
        LoadModel.of(ahead, estate.largest(), seed).scenarios(found.driftScales()),
        Ceilings.of(history),
        Optional.empty());
  }

  /** The type that holds most for its cost. */
  private static HostType usualType(History history, Estate estate) {
    double[] need = new double[history.metrics()];
    Arrays.setAll(
        need,
        metric ->
            IntStream.range(0, history.series())
                .mapToDouble(one -> history.mean(one, metric))
                .sum());
    return estate.types().stream()
        .max(Comparator.comparingDouble(type -> HostChoices.shareHeld(type, need) / type.cost()))
        .orElseThrow();
  }

  /**
   * With a forecast of the horizon. It leads if the check shows a gain, and otherwise only guards.
   *
   * @param tested the same forecaster's forecasts of windows of the history that it had not seen
   */
  public Outlook with(Forecast ahead, List<Forecast> tested) {
    Optional<ForecastCheck> found = ForecastCheck.of(tested, check, calibration);
    return mixed(ahead, found.filter(ForecastCheck::showsGain).isPresent(), found);
  }

  /** With a forecast that leads unchecked, to measure what that would be worth. */
  public Outlook ledBy(Forecast ahead) {
    return mixed(ahead, true, Optional.empty());
  }

  private Outlook mixed(Forecast ahead, boolean leads, Optional<ForecastCheck> found) {
    History history = check.history();
    Scenarios expected = ahead.scenarios(IntStream.range(0, history.series()).toArray(), history);
    return new Outlook(
        check,
        calibration,
        scenarios.mixedWith(expected, leads ? ForecastCheck.LEADING : ForecastCheck.GUARDING),
        ceilings,
        found);
  }

  public Calibration calibration() {
    return calibration;
  }

  /** Empty without a forecast, or if it could not be checked. */
  public Optional<ForecastCheck> forecastCheck() {
    return forecastCheck;
  }

  double target() {
    return check.target();
  }

  Scenarios scenarios() {
    return scenarios;
  }

  /** How many times the scenarios' risk is expected to come. */
  public double correction() {
    return forecastCheck
        .filter(ForecastCheck::showsGain)
        .map(ForecastCheck::correction)
        .orElse(calibration.correction());
  }

  /**
   * The same series at their expected mean loads, at one time. None is given more than its peak.
   */
  public Demands meansOf(Demands loads) {
    return Rows.atOneTime(
        loads, (one, metric, peak) -> Math.min(peak, scenarios.meanOf(one, metric)));
  }

  /**
   * The same series at the most that they can use, if their sizes tell. Hosts that hold those have
   * no risk.
   */
  public Optional<Demands> ceilingsOf(Demands loads) {
    return ceilings.asDemands(loads);
  }

  /** The expected share of overloaded host-steps. */
  public double expectedOverload(int[] hostOf, Estate estate) {
    return riskByHost(hostOf, estate).values().stream()
        .mapToDouble(Double::doubleValue)
        .average()
        .orElseThrow();
  }

  /** The expected share of overloaded steps of each host in use. A series may have no host. */
  public SortedMap<Integer, Double> riskByHost(int[] hostOf, Estate estate) {
    SortedMap<Integer, int[]> byHost = Rows.byHost(hostOf);
    int[] safe =
        IntStream.range(0, estate.largest().length)
            .filter(metric -> ceilings.areHeld(byHost, estate, metric))
            .toArray();
    SortedMap<Integer, Double> risks = new TreeMap<>();
    byHost.forEach(
        (host, series) -> {
          double[] capacity = estate.capacityOf(host).clone();
          Arrays.stream(safe).forEach(metric -> capacity[metric] = Double.POSITIVE_INFINITY);
          risks.put(host, RiskProblem.corrected(scenarios.riskOf(series, capacity), correction()));
        });
    return risks;
  }
}
