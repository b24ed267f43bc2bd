package myrmex.report.pack;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import myrmex.colony.risk.Calibration;
import myrmex.colony.risk.ForecastCheck;
import myrmex.colony.risk.Outlook;
import myrmex.colony.risk.RiskPlan;
import myrmex.report.Chart;
import myrmex.report.ConsoleTable;
import myrmex.report.Section;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * A plan's risk, and the check behind it.
 *
 * @param worstHost the highest expected overload of any host
 * @param atRiskAlone the riskiest of those series
 * @param levelForecasts by metric, as are the {@code driftScales}
 * @param correction how many times the model's risk the check expects
 * @param tradeOff without spares
 */
public record RiskFigures(
    double target,
    long aheadSeconds,
    double worstHost,
    int seriesAtRiskAlone,
    List<String> atRiskAlone,
    Map<String, String> levelForecasts,
    Map<String, Double> driftScales,
    double correction,
    List<Calibration.Replay> replays,
    @Nullable ForecastCheck forecastCheck,
    @Nullable String forecastUse,
    List<RiskPlan.Point> tradeOff) {
  /** The chart's axis is logarithmic, and ends at this share. */
  private static final double LEAST_DRAWN = 1e-6;

  private static final int MOST_PRINTED = 7;
  private static final int MOST_NAMED = 5;

  /** A correction above this is worth a remark. */
  private static final double NOTABLE = 8;

  static RiskFigures of(Ahead ahead, Outlook outlook, Placed.Risk risk, List<String> metrics) {
    Calibration found = outlook.calibration();
    Map<String, String> levels = new LinkedHashMap<>();
    Map<String, Double> scales = new LinkedHashMap<>();
    for (int metric = 0; metric < metrics.size(); metric++) {
      levels.put(metrics.get(metric), found.levels().get(metric).toString());
      scales.put(metrics.get(metric), found.driftScales()[metric]);
    }
    return new RiskFigures(
        ahead.target(),
        ahead.window().seconds(),
        Collections.max(risk.ofHosts()),
        risk.search().seriesAtRiskAlone().length,
        Arrays.stream(risk.search().seriesAtRiskAlone())
            .limit(MOST_NAMED)
            .mapToObj(risk.series()::get)
            .toList(),
        levels,
        scales,
        outlook.correction(),
        found.replays(),
        outlook.forecastCheck().orElse(null),
        ahead.forecastUse(),
        risk.search().tradeOff());
  }

  private static String percent(double share) {
    return share > 0 && share < LEAST_DRAWN
        ? "under " + Words.percent(LEAST_DRAWN)
        : Words.percent(share);
  }

  private @Nullable String alone() {
    return seriesAtRiskAlone == 0
        ? null
        : "%s would exceed the target even alone on a host, or as pinned: %s%s"
            .formatted(
                Words.count(seriesAtRiskAlone, "series", "series"),
                Remarks.some(atRiskAlone),
                seriesAtRiskAlone > atRiskAlone.size() ? " and others" : "");
  }

  private @Nullable String surprise() {
    return correction < NOTABLE
        ? null
        : "the history changed in ways that its earlier part did not show, so the plan allows for %d times the model's risk; if that will not recur, start --since after the change"
            .formatted(Math.round(correction));
  }

  /**
   * Adds the risk to the console.
   *
   * @param hosts those in use, near which the trade-off is printed
   */
  void describe(double expected, boolean byCost, int hosts, ConsoleTable table) {
    table
        .row(
            "expected overload",
            "%s of host-steps, for a target of %s; on the worst host %s"
                .formatted(percent(expected), percent(target), percent(worstHost)))
        .row("at risk alone", alone())
        .row("check", surprise())
        .row("forecast", forecastUse)
        .row(
            byCost ? "cost in use against risk" : "hosts in use against risk",
            tradeOff.size() < 2
                ? null
                : tradeOff.stream()
                    .sorted(Comparator.comparingInt(point -> Math.abs(point.hosts() - hosts)))
                    .limit(MOST_PRINTED)
                    .sorted(Comparator.comparingDouble(RiskPlan.Point::cost))
                    .map(
                        point ->
                            Words.figure(byCost ? point.cost() : point.hosts())
                                + ": "
                                + percent(point.expectedOverload()))
                    .collect(Collectors.joining("; ")));
  }

  /**
   * Adds the risk to a chapter.
   *
   * @param byCost whether the hosts have costs of their own
   */
  void describe(double expected, boolean byCost, Section section) {
    section.say(
        "%s of the host-steps are expected to be overloaded, for a target of %s, and %s on the worst host.",
        percent(expected), percent(target), percent(worstHost));
    for (String remark : new String[] {alone(), surprise(), forecastUse}) {
      if (remark != null) {
        section.say("%s", Words.sentence(remark));
      }
    }
    Chart.Series plans = new Chart.Series("Expected overload", Chart.Style.MEANS);
    Chart.Series aim = new Chart.Series("Target", Chart.Style.DASHED);
    for (RiskPlan.Point point : tradeOff) {
      double x = byCost ? point.cost() : point.hosts();
      plans.add(x, 100 * Math.max(LEAST_DRAWN, point.expectedOverload()));
      aim.add(x, 100 * target);
    }
    section.draw(
        new Chart(
            byCost ? "Cost against risk" : "Hosts against risk",
            "Each point is a placement that the search found, without spares. To take another, give its risk as --overload.",
            Chart.Axis.of(byCost ? "Cost" : "Hosts"),
            Chart.Axis.logarithmic("Overloaded host-steps, %"),
            plans,
            aim));
  }

  /** The tables that follow a chapter's charts. */
  void list(Section section) {
    section.list(
        "The plans of that search",
        List.of("Hosts", "Cost", "Expected overload"),
        tradeOff.stream()
            .map(
                point ->
                    List.of(
                        Words.figure(point.hosts()),
                        Words.figure(point.cost()),
                        percent(point.expectedOverload())))
            .toList());
    section.list(
        "The check, which multiplies the model's risk by %s".formatted(Words.figure(correction)),
        List.of(
            "Planned from steps", "Replayed on steps", "Plans", "The model's risk", "Overloaded"),
        replays.stream()
            .map(
                replay ->
                    List.of(
                        Words.figure(replay.earlierSteps()),
                        Words.figure(replay.laterSteps()),
                        Words.figure(replay.plans()),
                        percent(replay.modelled()),
                        percent(replay.replayed())))
            .toList());
  }
}
