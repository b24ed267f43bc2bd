package myrmex.report.usage;

import java.io.IOException;
import java.util.List;
import myrmex.report.Chart;
import myrmex.report.Figures;
import myrmex.report.ResultFiles;
import myrmex.report.ResultFiles.Row;
import myrmex.report.Section;
import myrmex.report.Words;
import org.apache.commons.lang3.StringUtils;

/** How long jobs waited, by queue and by size. */
final class WaitsChapter {
  static final String TITLE = "Waits";

  private static final int MOST_BARS = 10;

  private WaitsChapter() {}

  static Section of(UsageResult result, ResultFiles files) throws IOException {
    Section section = new Section(TITLE);
    List<Row> rows = UsageTables.read(files, UsageTables.WAITS);
    if (rows.isEmpty() || rows.get(0).number("jobs") == 0) {
      return section.say("They are unknown, since the log does not show how long its jobs waited.");
    }
    Row all = rows.get(0);
    section
        .say(
            "Half of the runs started within %s, and nine in ten within %s. The mean wait was %s, and the longest %s.",
            Words.duration(all.number("median_wait_s")),
            Words.duration(all.number("p90_wait_s")),
            Words.duration(all.number("mean_wait_s")),
            Words.duration(all.number("max_wait_s")))
        .note(
            "A wait lasts from submission to start. Its eligible part leaves out the time in which the"
                + " job was held or waited for another job, where the log shows that.");
    if (result.neverStartedJobs() > 0) {
      section.say(
          "%s left the queue without starting.", Words.count(result.neverStartedJobs(), "job"));
    }
    Long waiting = result.waitingJobs();
    if (waiting != null && waiting > 0) {
      section.say(
          "%s at the end of the log.", Words.count(waiting, "job still waits", "jobs still wait"));
    }
    for (String by : List.of("queue", "size")) {
      List<Row> groups =
          rows.stream().filter(row -> row.text("by").equals(by) && row.number("jobs") > 0).toList();
      section.draw(chartOf(by, groups));
      new Listing("By " + by, UsageTables.WAITS)
          .name(StringUtils.capitalize(by), "name")
          .amount("Runs", "jobs")
          .duration("Mean", "mean_wait_s")
          .duration("Median", "median_wait_s")
          .duration("90%", "p90_wait_s")
          .duration("99%", "p99_wait_s")
          .duration("Longest", "max_wait_s")
          .duration("Eligible, mean", "mean_eligible_wait_s")
          .duration("Eligible, 90%", "p90_eligible_wait_s")
          .addTo(section, groups);
    }
    return section;
  }

  private static Chart chartOf(String by, List<Row> groups) {
    Chart.Series hour = new Chart.Series("Over an hour", Chart.Style.BARS);
    Chart.Series day = new Chart.Series("Over a day", Chart.Style.BARS);
    for (Row row : groups.subList(0, Math.min(MOST_BARS, groups.size()))) {
      hour.add(Figures.name(row.text("name")), 100 * row.number("share_over_hour"));
      day.add(Figures.name(row.text("name")), 100 * row.number("share_over_day"));
    }
    return new Chart(
        "Long waits by " + by,
        "The share of the runs that waited so long.",
        Chart.Axis.fromZero("Runs, %"),
        Chart.Axis.names(""),
        hour,
        day);
  }
}
