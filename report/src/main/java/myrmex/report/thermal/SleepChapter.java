package myrmex.report.thermal;

import static myrmex.learning.allocator.PolicyComparison.DQN;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import myrmex.learning.comparison.Estimate;
import myrmex.learning.comparison.Sensitivity;
import myrmex.learning.comparison.SleepComparison;
import myrmex.learning.comparison.Tradeoff;
import myrmex.report.Chart;
import myrmex.report.Section;
import myrmex.report.Words;

/** What sleep and a warmer supply save, at what wait, and how that depends on the assumptions. */
final class SleepChapter {
  private SleepChapter() {}

  static Section of(SleepEvaluation sleep) {
    Tradeoff.Point agent = sleep.of(DQN);
    Section section =
        new Section("Sleep and supply temperature")
            .say(
                "In simulation, the agent saves %.1f%% of round-robin's energy, and jobs wait %,.0f s longer on average. It has %,.0f hot-spot hours, where round-robin has %,.0f. A plan that knows every job saves %.1f%%. %s",
                agent.savingPct().value(),
                agent.addedWaitS().value(),
                agent.hotSpotHours(),
                sleep.baselineHotSpotHours(),
                sleep.of(SleepComparison.HINDSIGHT).savingPct().value(),
                Words.sentence(sleep.verdict()))
            .note(
                "Every saving is simulated, on days that training never saw. "
                    + Words.sentence(String.join("; ", sleep.room().basis())))
            .draw(
                curve(
                    sleep,
                    "Simulated saving against added wait",
                    "Each point is one setting. The table has their intervals, which are wide because quiet days save far more than busy ones.",
                    "Energy saved against round-robin, %",
                    point -> new Estimate(point.savingPct().value(), null, null)))
            .draw(
                curve(
                    sleep,
                    "The same, beside the agent",
                    "Against the agent's chosen setting on the same days, with 95% intervals from resampling the days. Less is better.",
                    "Simulated energy over the agent's, %",
                    Tradeoff.Point::overAgentPct));
    return section
        .list(
            "Each setting's simulated saving; a star marks the one that training chose",
            List.of(
                "Policy",
                "Setting",
                "Saving, %",
                "95% interval",
                "Added wait, s",
                "95% interval",
                "Hot-spot hours"),
            sleep.curve().stream().map(SleepChapter::row).toList())
        .list(
            "The simulated saving if one figure were different, in the first episodes and with nothing trained or tuned again",
            List.of(
                "Figure",
                "From",
                "To",
                "dqn, %",
                "Its added wait, s",
                sleep.equalWait().bestRule() + ", %",
                "Its added wait, s"),
            sleep.sensitivity().stream().map(SleepChapter::row).toList());
  }

  private static Chart curve(
      SleepEvaluation sleep,
      String title,
      String caption,
      String label,
      Function<Tradeoff.Point, Estimate> figure) {
    Map<String, Chart.Series> lines = new LinkedHashMap<>();
    sleep
        .curve()
        .forEach(
            point ->
                lines.computeIfAbsent(
                    point.policy(), name -> new Chart.Series(name, Chart.Style.MEANS)));
    for (Tradeoff.Point point :
        sleep.curve().stream()
            .sorted(Comparator.comparingDouble(each -> each.addedWaitS().value()))
            .toList()) {
      Estimate y = figure.apply(point);
      Objects.requireNonNull(lines.get(point.policy()))
          .add(
              Math.round(point.addedWaitS().value()),
              y.value(),
              Objects.requireNonNullElse(y.low(), Double.NaN),
              Objects.requireNonNullElse(y.high(), Double.NaN));
    }
    return new Chart(
        title,
        caption,
        Chart.Axis.of("Mean wait over round-robin's, s"),
        Chart.Axis.of(label),
        List.copyOf(lines.values()),
        false);
  }

  private static List<String> row(Tradeoff.Point point) {
    return List.of(
        point.policy() + (point.chosen() ? " *" : ""),
        point.setting(),
        number(1, point.savingPct().value()),
        SleepEvaluation.range(point.savingPct(), 1),
        number(0, point.addedWaitS().value()),
        SleepEvaluation.range(point.addedWaitS(), 0),
        number(0, point.hotSpotHours()));
  }

  private static List<String> row(Sensitivity row) {
    boolean unchanged = row.figure().equals(Sensitivity.UNCHANGED);
    return List.of(
        unchanged ? "As simulated" : row.figure(),
        unchanged ? "" : Words.figure(row.usual()),
        unchanged ? "" : Words.figure(row.value()),
        number(1, row.dqnSavingPct()),
        number(0, row.dqnAddedWaitS()),
        number(1, row.ruleSavingPct()),
        number(0, row.ruleAddedWaitS()));
  }

  private static String number(int decimals, double value) {
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }
}
