package myrmex.colony.risk;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Whether plans that a forecast leads hold on fewer hosts than those from the history alone, in
 * windows of the history that the forecaster was tested on.
 *
 * @param hostsWith the mean hosts of the plans with the forecast, at its own correction
 * @param correction of the plans with the forecast
 */
public record ForecastCheck(int windows, double hostsWith, double hostsWithout, double correction) {
  /** The chance of a forecast's scenarios if it leads. The history's keep the rest. */
  static final double LEADING = 0.9;

  /** Otherwise. It still guards against a rise that the history does not show. */
  static final double GUARDING = 0.2;

  /** Fewer windows may all be calm by chance. */
  static final int FEWEST_WINDOWS = 2;

  private static final double GAIN = 0.01;

  /** Whether the forecast saves hosts. */
  public boolean showsGain() {
    return hostsWith < (1 - GAIN) * hostsWithout;
  }

  private record Window(Fold fold, Scenarios without, Scenarios with) {}

  /** Empty if there are too few windows. */
  static Optional<ForecastCheck> of(List<Forecast> tested, SelfCheck check, Calibration found) {
    List<Window> windows =
        tested.parallelStream().flatMap(one -> windowOf(one, check, found).stream()).toList();
    if (windows.size() < FEWEST_WINDOWS) {
      return Optional.empty();
    }
    // Here the scenarios' own weights count, since to foresee them is what a forecast is for.
    double aim = SelfCheck.firstAim(check.target());
    List<Fold.Outcome> outcomes =
        windows.parallelStream()
            .map(one -> one.fold.replay(one.with, one.with.weights(), one.fold.later(), aim))
            .toList();
    // A forecast fails seldom and then badly, so the mean is taken and not the typical window.
    double correction =
        Math.max(
            found.correction(),
            outcomes.stream().mapToDouble(SelfCheck::correctionOf).average().orElseThrow());
    return Optional.of(
        new ForecastCheck(
            windows.size(),
            meanHosts(windows, Window::with, check.target() / correction),
            meanHosts(windows, Window::without, check.target() / found.correction()),
            correction));
  }

  private static double meanHosts(
      List<Window> windows, Function<Window, Scenarios> loads, double target) {
    return windows.parallelStream()
        .mapToInt(one -> one.fold.hostsFor(loads.apply(one), target))
        .average()
        .orElseThrow();
  }

  private static Optional<Window> windowOf(Forecast forecast, SelfCheck check, Calibration found) {
    History history = check.history();
    int cut = history.stepsUntil(forecast.times()[0] - 1);
    int end = history.stepsUntil(forecast.times()[forecast.times().length - 1]);
    if (cut < History.LEAST_STEPS || cut == end) {
      return Optional.empty();
    }
    return Fold.at(history, cut, end, forecast::has, check.capacity(), check.seed())
        .map(
            fold -> {
              Scenarios without = fold.model(found.levels()).scenarios(found.driftScales());
              Scenarios expected = forecast.scenarios(fold.series(), fold.earlier());
              return new Window(fold, without, without.mixedWith(expected, LEADING));
            });
  }
}
