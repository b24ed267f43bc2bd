package myrmex.report.pack;

import java.util.ArrayList;
import java.util.List;
import myrmex.colony.risk.ForecastCheck;
import myrmex.colony.risk.History;
import myrmex.colony.risk.LevelForecast;
import myrmex.colony.risk.Outlook;
import myrmex.learning.demand.ExpectedLoads;
import myrmex.learning.demand.PlanningWindow;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * What a plan for the time after the curves rests on.
 *
 * @param target the share of host-steps that may be overloaded
 * @param outlook null if the history is too short to check one
 */
public record Ahead(
    PlanningWindow window,
    long historySeconds,
    double target,
    @Nullable Outlook outlook,
    @Nullable ExpectedLoads forecasts) {
  String basis() {
    if (outlook == null) {
      return "the past peaks%s, as %s of history is too little to check a plan on (that takes %s and %d steps)"
          .formatted(
              forecasts == null ? "" : " and those of the forecast",
              Words.duration((double) historySeconds),
              Words.duration(History.LEAST_SECONDS),
              History.LEAST_STEPS);
    }
    String history = Words.duration((double) historySeconds) + " of history";
    if (forecasts != null) {
      return "the forecast up to %d s ahead, and %s".formatted(window.seconds(), history);
    }
    return "the loads expected in the next %s, from %s%s"
        .formatted(
            Words.duration((double) window.seconds()),
            history,
            outlook.calibration().levels().stream().allMatch(LevelForecast.NONE::equals)
                ? ""
                : " and a forecast of the levels");
  }

  /** What became of the given forecasts. */
  @Nullable String forecastUse() {
    if (outlook == null || forecasts == null) {
      return null;
    }
    return outlook
        .forecastCheck()
        .map(Ahead::verdict)
        .orElse(
            "the forecast only guards against a rise, as it could not be checked; that takes a forecast with --test-from and two windows");
  }

  private static String verdict(ForecastCheck check) {
    return "the forecast %s: in %s of the history, plans took %s hosts with it and %s without"
        .formatted(
            check.showsGain() ? "leads" : "only guards against a rise",
            Words.count(check.windows(), "window"),
            Words.figure(check.hostsWith()),
            Words.figure(check.hostsWithout()));
  }

  @Nullable List<String> metricsAtPastPeak() {
    return forecasts == null ? null : forecasts.metricsAtPastPeak();
  }

  @Nullable Long seriesAtPastPeak() {
    return forecasts == null ? null : forecasts.seriesAtPastPeak(window.active());
  }

  @Nullable String unforecast() {
    if (forecasts == null) {
      return null;
    }
    List<String> lacking = new ArrayList<>(forecasts.metricsAtPastPeak());
    long series = forecasts.seriesAtPastPeak(window.active());
    if (series > 0) {
      lacking.add(series + " series without a forecast");
    }
    return lacking.isEmpty()
        ? null
        : "the past peak stands in for " + String.join(" and ", lacking);
  }
}
