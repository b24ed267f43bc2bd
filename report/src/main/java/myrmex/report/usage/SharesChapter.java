package myrmex.report.usage;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import myrmex.report.Chart;
import myrmex.report.Figures;
import myrmex.report.ResultFiles;
import myrmex.report.ResultFiles.Row;
import myrmex.report.Section;
import myrmex.report.Words;
import org.apache.commons.lang3.StringUtils;

/** Who took the core-hours and the GPU-hours: a chapter each for users, accounts and queues. */
final class SharesChapter {
  private static final int MOST_BARS = 10;

  private SharesChapter() {}

  static Section ofUsers(ResultFiles files) throws IOException {
    return of("user", UsageTables.USERS, files, true);
  }

  static Section ofAccounts(ResultFiles files) throws IOException {
    return of("account", UsageTables.ACCOUNTS, files, true);
  }

  /** Its charts are those of the load. */
  static Section ofQueues(ResultFiles files) throws IOException {
    return of("queue", UsageTables.QUEUES, files, false);
  }

  private static Section of(String noun, String file, ResultFiles files, boolean withBars)
      throws IOException {
    String title = StringUtils.capitalize(noun);
    Section section = new Section(title + "s");
    List<Row> rows = UsageTables.read(files, file);
    List<Row> named = rows.stream().filter(row -> !row.text(noun).isEmpty()).toList();
    if (named.isEmpty()) {
      return section.say("The log names none for the runs that ended.");
    }
    section.say(
        "%s ran jobs. The largest, %s, took %s of the core-hours.",
        Words.count(named.size(), noun),
        Words.name(named.get(0).text(noun)),
        Figures.percent(named.get(0).number("share")));
    Listing listing =
        new Listing("Hours", file)
            .name(title, noun)
            .amount("Runs", "jobs")
            .amount("Core-hours", "core_hours")
            .percent("Share", "share")
            .amount("GPU-hours", "gpu_hours")
            .duration("Mean wait", "mean_wait_s");
    if (withBars && rows.size() > 1) {
      section.draw(bars("Core-hours", noun, "core_hours", rows));
      if (rows.stream().anyMatch(row -> row.number("gpu_hours") > 0)) {
        section.draw(bars("GPU-hours", noun, "gpu_hours", rows));
      }
    }
    return listing.addTo(section, rows);
  }

  private static Chart bars(String unit, String noun, String column, List<Row> rows) {
    Chart.Series bars = new Chart.Series(unit, Chart.Style.BARS);
    rows.stream()
        .filter(row -> row.number(column) > 0)
        .sorted(Comparator.comparingDouble(row -> -row.number(column)))
        .limit(MOST_BARS)
        .forEachOrdered(row -> bars.add(Figures.name(row.text(noun)), row.number(column)));
    return new Chart(
        unit + " by " + noun, "", Chart.Axis.fromZero(unit), Chart.Axis.names(""), bars);
  }
}
