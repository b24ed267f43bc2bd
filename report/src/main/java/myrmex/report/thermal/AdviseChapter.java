package myrmex.report.thermal;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import myrmex.learning.advice.SteadyState;
import myrmex.learning.thermal.Inspection;
import myrmex.report.Chart;
import myrmex.report.ResultFiles;
import myrmex.report.Section;
import myrmex.report.Words;

/** The order that is advised for the scheduler, and the servers to inspect. */
public final class AdviseChapter {
  private AdviseChapter() {}

  public static Section of(AdviseResult result, ResultFiles files) throws IOException {
    AdviseResult.Comparison steady = result.steadyState();
    Section section =
        new Section("Advice for the scheduler")
            .say(
                "%s puts %s in %s.",
                result.file(),
                Words.count(result.servers(), "server"),
                Words.count(result.tiers(), "tier"));
    AdvisedSaving withJobs = result.withJobs();
    if (withJobs != null) {
      withJobs.addTo(section);
    } else {
      section.say(
          "In a simulated steady state with %s of them full, that order draws %.1f%% %s power than an even spread, and has %.1f hot spots against %.1f.",
          Words.percent(steady.load()),
          Math.abs(steady.simulatedSavingPct()),
          steady.simulatedSavingPct() >= 0 ? "less" : "more",
          steady.advised().hotSpots(),
          steady.evenSpread().hotSpots());
    }
    section.say(
        "The telemetry shows %s to inspect.",
        result.hotServers() == 0 ? "no server" : Words.count(result.hotServers(), "server"));
    result.cautions().forEach(caution -> section.note(Words.sentence(caution)));
    drawRanking(files, section);
    section.list(
        "The simulated steady state, without cooling",
        List.of(
            "Placement",
            "Power, kW",
            "Busy servers, °C",
            "Servers at " + Words.figure(steady.hotSpotC()) + " °C or more"),
        List.of(row("Advised order", steady.advised()), row("Even spread", steady.evenSpread())));
    listSuspects(result.inspection(), section);
    return section;
  }

  private static void drawRanking(ResultFiles files, Section section) throws IOException {
    Chart.Series power = new Chart.Series("Power", Chart.Style.LINE);
    Chart.Series temp = new Chart.Series("CPU temperature", Chart.Style.LINE);
    files.read(
        "ranking.csv",
        row -> {
          if (!row.text("full_power_w").isEmpty()) {
            power.add(row.number("rank"), row.number("full_power_w"));
            temp.add(row.number("rank"), row.number("full_cpu_temp_c"));
          }
        });
    String caption = "By the model. Within a tier, servers are in order of name.";
    Chart.Axis rank = Chart.Axis.fromZero("Place in the advised order");
    section
        .draw(new Chart("Power at full load", caption, rank, Chart.Axis.of("W"), power))
        .draw(new Chart("CPU temperature at full load", caption, rank, Chart.Axis.of("°C"), temp));
  }

  private static List<String> row(String placement, SteadyState state) {
    return List.of(
        placement,
        String.format(Locale.ROOT, "%,.1f", state.powerW() / 1000),
        String.format(Locale.ROOT, "%.1f", state.meanBusyTempC()),
        String.format(Locale.ROOT, "%,.1f", state.hotSpots()));
  }

  private static void listSuspects(Inspection inspection, Section section) {
    if (!inspection.suspects().isEmpty()) {
      section.list(
          "Servers to inspect, by "
              + (inspection.measured() ? "their measured readings" : "the model"),
          List.of("Server", "Finding", "Limit"),
          inspection.suspects().stream()
              .map(
                  one ->
                      List.of(
                          one.server(),
                          one.inWords("°C"),
                          String.format(
                              Locale.ROOT,
                              one.reason().isOfPower() ? "%.0f W" : "%.1f °C",
                              one.limit())))
              .toList());
    }
  }
}
