package myrmex.report.usage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import myrmex.queue.usage.Waste;
import myrmex.report.Figures;
import myrmex.report.ResultFiles;
import myrmex.report.ResultFiles.Row;
import myrmex.report.Section;
import myrmex.report.Words;

/** What was lost or left unused, and by whom. */
final class WasteChapter {
  static final String TITLE = "Waste";

  private static final List<Waste> LOSSES =
      List.of(Waste.TIMEOUTS, Waste.FAILURES, Waste.INTERRUPTIONS, Waste.IDLE_CORES);

  private WasteChapter() {}

  private static String titleOf(Waste kind) {
    return switch (kind) {
      case TIMEOUTS -> "Timeouts";
      case FAILURES -> "Failures";
      case INTERRUPTIONS -> "Preemptions and reruns";
      case CANCELLATIONS -> "Cancellations";
      case IDLE_CORES -> "Idle cores";
      case UNUSED_MEMORY -> "Unused memory";
      case UNUSED_WALL_TIME -> "Unused wall time";
    };
  }

  private static String titleOf(Row row) {
    return Stream.of(Waste.values())
        .filter(kind -> UsageTables.keyOf(kind).equals(row.text("kind")))
        .map(WasteChapter::titleOf)
        .findFirst()
        .orElse(row.text("kind"));
  }

  static Section of(UsageResult result, ResultFiles files) throws IOException {
    Section section = new Section(TITLE);
    List<Row> kinds = UsageTables.read(files, UsageTables.WASTE);
    summarise(kinds, result.coreHours(), section);
    section.note(
        ("A run that timed out, failed, or was preempted or cancelled counts with all its core-hours, since a"
                + " log does not show what it had saved. If it also left cores idle, it counts there too. A clear"
                + " case used under %s of its cores, or under %s of the memory or wall time that it requested.%s")
            .formatted(
                Figures.percent(Waste.IDLE_BELOW),
                Figures.percent(Waste.OVERSIZED_BELOW),
                result.format().equals("swf") && result.timeoutJobs() != null
                    ? " SWF has no status for a timeout, so a run counts as one if it was stopped at its requested time."
                    : ""));
    new Listing("By kind", UsageTables.WASTE)
        .column("Kind", WasteChapter::titleOf)
        .amount("Wasted", "wasted")
        .column("Unit", row -> row.text("unit"))
        .column(
            "Of all held or requested",
            row -> Figures.percent(row.number("wasted") / row.number("of")))
        .amount("Clear cases, runs", "jobs")
        .amount("Wasted by those", "wasted_by_jobs")
        .percent("Known for, of the core-hours", "known_share")
        .addTo(section, kinds);

    Listing byUser =
        new Listing("By user, in the same units", UsageTables.USERS).name("User", "user");
    Stream.of(Waste.values())
        .forEach(kind -> byUser.amount(titleOf(kind), UsageTables.columnOf(kind)));
    List<Row> users = UsageTables.read(files, UsageTables.USERS);
    users.sort(Comparator.comparingDouble(user -> -lossOf(user)));
    return users.isEmpty() ? section : byUser.addTo(section, users);
  }

  private static double lossOf(Row user) {
    return LOSSES.stream()
        .mapToDouble(kind -> user.number(UsageTables.columnOf(kind)))
        .filter(Double::isFinite)
        .sum();
  }

  private static void summarise(List<Row> kinds, double coreHours, Section section) {
    List<String> losses = new ArrayList<>();
    List<String> unknown = new ArrayList<>();
    double busy = Double.NaN;
    for (Row kind : kinds) {
      String title = titleOf(kind).toLowerCase(Locale.ROOT);
      if (Double.isNaN(kind.number("wasted"))) {
        unknown.add(title);
      } else if (kind.text("kind").equals(UsageTables.keyOf(Waste.IDLE_CORES))) {
        busy = 1 - kind.number("wasted") / kind.number("of");
      } else if (kind.number("wasted") > 0 && !kind.text("kind").startsWith("unused")) {
        losses.add(Figures.percent(kind.number("wasted") / coreHours) + " to " + title);
      }
    }
    if (!losses.isEmpty()) {
      section.say(
          "Of the core-hours, these went to runs that did not finish: %s.",
          String.join(", ", losses));
    } else if (!unknown.contains("failures")) {
      section.say("No core-hours went to runs that did not finish.");
    }
    if (Double.isFinite(busy)) {
      section.say("Runs whose CPU time is known kept their cores %s busy.", Figures.percent(busy));
    }
    if (!unknown.isEmpty()) {
      section.say("This log cannot show %s.", Words.list(unknown));
    }
  }
}
