package myrmex.report.pack;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import myrmex.learning.demand.Backtest;
import myrmex.report.Chart;
import myrmex.report.Section;
import myrmex.report.Words;

/** The hosts that each plan needs, against its risk and its overload. */
public final class BacktestChapter {
  private BacktestChapter() {}

  public static Section of(BacktestResult result) {
    Map<String, Chart.Series> byRisk = new LinkedHashMap<>();
    Map<String, Chart.Series> byOverload = new LinkedHashMap<>();
    List<List<String>> rows = new ArrayList<>();
    for (Backtest.Score plan : result.backtest()) {
      String method = plan.method();
      double share = plan.overloadedShare();
      byRisk
          .computeIfAbsent(method, name -> new Chart.Series(name, Chart.Style.MEANS))
          .add(100 * plan.risk(), plan.hosts());
      byOverload
          .computeIfAbsent(method, name -> new Chart.Series(name, Chart.Style.MEANS))
          .add(100 * share, plan.hosts());
      rows.add(
          List.of(
              method,
              Words.percent(plan.risk()),
              Words.figure(plan.hosts()),
              Words.percent(share)));
    }
    Section section =
        new Section("Packing for the future").say("The backtest made %s.", result.basis());
    result.backtest().stream()
        .filter(plan -> plan.overloadedShare() <= 0.01)
        .min(Comparator.comparingInt(Backtest.Score::hosts))
        .ifPresentOrElse(
            plan ->
                section.say(
                    "Of those that overload at most 1%% of the host-steps, %s at a risk of %s needs the fewest hosts: %s.",
                    plan.method(), Words.percent(plan.risk()), Words.figure(plan.hosts())),
            () -> section.say("Every plan overloads more than 1%% of the host-steps."));
    Chart.Axis hosts = Chart.Axis.of("Hosts");
    return section
        .draw(
            new Chart(
                "Hosts against the risk that was planned",
                "The overload that was aimed for; for peaks, the share of each series' past that was cut off.",
                Chart.Axis.fromZero("Risk, %"),
                hosts,
                List.copyOf(byRisk.values()),
                false))
        .draw(
            new Chart(
                "Hosts against the overload that followed",
                "Lower and further left is better.",
                Chart.Axis.fromZero("Overloaded host-steps, %"),
                hosts,
                List.copyOf(byOverload.values()),
                false))
        .list("The plans", List.of("Method", "Risk", "Hosts", "Overloaded host-steps"), rows);
  }
}
