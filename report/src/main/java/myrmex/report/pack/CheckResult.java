package myrmex.report.pack;

import java.util.List;
import java.util.Map;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * How a placement fares under the loads that were measured.
 *
 * @param capacity the most that any host has of each metric
 * @param series those that the placement gives a host
 * @param steps at which any of them was measured
 * @param gaps the steps that a series lacks, which count as no load
 * @param overload the share of host-steps at which some metric is over its capacity
 * @param expectedOverload that share for the time after the curves, if they are long enough
 * @param worstHosts the first rows of hosts.csv
 * @param brokenRules the first of them
 * @param unplacedSeries those that the placement lacks
 * @param unknownSeries its rows for series that have neither a curve nor a size
 */
public record CheckResult(
    List<String> inputs,
    boolean synthetic,
    List<String> metrics,
    double[] capacity,
    String basis,
    int series,
    int steps,
    long gaps,
    int hosts,
    double cost,
    @Nullable Map<String, Integer> hostsByType,
    double overload,
    long overloadedHostSteps,
    @Nullable Double expectedOverload,
    int hostsAtRisk,
    List<Host> worstHosts,
    int rulesBroken,
    List<BrokenRule> brokenRules,
    int unplacedSeries,
    int unknownSeries,
    @Nullable Failover failover,
    @Nullable EstateFigures estate,
    @Nullable RightSizingFigures rightSizing)
    implements Result {
  /** The most hosts, and the most rules, that the summary lists. */
  public static final int MOST_LISTED = 20;

  private static final int MOST_PRINTED = 10;

  /**
   * One host's score.
   *
   * @param overload the share of the steps
   * @param headroom the least share of a capacity that stays free, which is that of {@code metric}
   */
  public record Host(
      String host,
      double overload,
      @Nullable Double expectedOverload,
      double headroom,
      String metric) {
    String peak() {
      return Double.isFinite(headroom)
          ? "%s peaks at %s".formatted(Words.name(metric), Words.percent(1 - headroom))
          : "it has no " + Words.name(metric);
    }
  }

  /** A rule, and the hosts on which it is broken. */
  public record BrokenRule(String rule, List<String> hosts) {}

  /**
   * Whether any so many hosts may be lost.
   *
   * @param hostsNotCovered those for whose series no room was found
   */
  public record Failover(int losses, boolean survives, List<String> hostsNotCovered) {
    String verdict() {
      String loss = "the loss of any " + (losses == 1 ? "one host" : Words.count(losses, "host"));
      return survives
          ? "it survives " + loss
          : "it may not survive %s: the known hosts have no room, by first fit, for the series of %s"
              .formatted(loss, Remarks.some(hostsNotCovered));
    }
  }

  @Override
  public String command() {
    return "pack check";
  }

  @Nullable String caution() {
    return unplacedSeries + unknownSeries == 0
        ? null
        : "series that the placement lacks, which are left out: %d; its rows for unknown series, which add no load: %d"
            .formatted(unplacedSeries, unknownSeries);
  }

  @Nullable String gapRemark() {
    return gaps == 0
        ? null
        : Words.count(gaps, "step") + " of single series without a value, taken as no load";
  }

  @Nullable String costText() {
    return estate == null || estate.costColumn() == null ? null : estate.cost(cost);
  }

  @Override
  public void describe(ConsoleTable table) {
    table
        .synthetic(synthetic)
        .row("basis", basis)
        .row("gaps", gapRemark())
        .row("series", series)
        .row("hosts", hosts)
        .row("by type", Remarks.types(hostsByType))
        .row("cost", costText())
        .row("overload", Words.percent(overload) + " of host-steps")
        .row(
            "expected overload",
            expectedOverload == null
                ? null
                : Words.percent(expectedOverload) + " in the time to come")
        .row("hosts at risk", hostsAtRisk);
    worstHosts.stream()
        .limit(Math.min(hostsAtRisk, MOST_PRINTED))
        .forEach(
            host ->
                table.row(
                    "  " + Words.name(host.host()),
                    "overloaded at %s of the steps; %s"
                        .formatted(Words.percent(host.overload()), host.peak())));
    table.row(
        "broken rules", estate == null || estate.rules() == 0 ? null : Words.figure(rulesBroken));
    brokenRules.stream()
        .limit(MOST_PRINTED)
        .forEach(rule -> table.row("", rule.rule() + ": " + Remarks.some(rule.hosts())));
    table.row("failover", failover == null ? null : failover.verdict()).row("caution", caution());
    if (estate != null) {
      estate.describe(table);
    }
    if (rightSizing != null) {
      rightSizing.describe(table);
    }
  }
}
