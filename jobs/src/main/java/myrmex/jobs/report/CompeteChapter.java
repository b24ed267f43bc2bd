package myrmex.jobs.report;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import myrmex.jobs.stage.StoredResult;
import myrmex.report.Chart;
import myrmex.report.ResultFiles;
import myrmex.report.Section;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** The schedulers of {@code grid compete}, over load and over their number. */
public final class CompeteChapter {
  private static final Chart.Axis LOAD =
      Chart.Axis.of("Load, as a share of what the elements could do");
  private static final Chart.Axis SCHEDULERS = Chart.Axis.names("Schedulers");
  private static final Chart.Axis RESPONSE = Chart.Axis.fromZero("Mean response, s");

  private CompeteChapter() {}

  public static Section of(StoredResult result) throws IOException {
    Section section = StudySection.start("Competing schedulers", "", result);
    Findings all = Findings.of(result);
    List<Integer> sizes =
        all.rows().stream()
            .map(CompeteChapter::sizeOf)
            .filter(size -> size > 1)
            .distinct()
            .sorted()
            .toList();
    String middle = "-" + sizes.get(sizes.size() / 2);
    String highest =
        Collections.max(all.valuesOf("load"), Comparator.comparingDouble(Double::parseDouble));
    for (String match : all.valuesOf("match_s")) {
      Findings alike = all.where("match_s", match::equals);
      Findings some =
          alike.where("policy", policy -> policy.startsWith("central") || policy.endsWith(middle));
      Findings teams =
          alike
              .where("load", highest::equals)
              .where("policy", policy -> !policy.startsWith("central"));
      String when = "A match takes " + match + " s.";
      String title = ", at " + match + " s a match";
      String busiest = when + " The load is " + highest + ".";
      section
          .draw(
              some.lines(
                  "Response time, by load" + title, when, "load", LOAD, "response_s", RESPONSE))
          .draw(
              some.lines(
                  "Throughput, by load" + title,
                  when,
                  "load",
                  LOAD,
                  "requests_per_hour",
                  Chart.Axis.fromZero("Requests an hour")))
          .draw(
              bySize(
                  teams, "Response time, by schedulers" + title, busiest, "response_s", RESPONSE))
          .draw(
              bySize(
                  teams,
                  "The slowest twentieth, by schedulers" + title,
                  busiest,
                  "response_p95_s",
                  Chart.Axis.fromZero("95th percentile of response, s")))
          .draw(
              bySize(
                  teams,
                  "Conflicts, by schedulers" + title,
                  busiest,
                  "conflicts_per_task",
                  Chart.Axis.fromZero("Refused claims for each task")))
          .draw(
              bySize(
                  teams,
                  "Messages, by schedulers" + title,
                  busiest + " A conflict costs two.",
                  "messages_per_task",
                  Chart.Axis.fromZero("Messages for each task")));
    }
    return section;
  }

  private static Chart bySize(
      Findings teams, String title, String caption, String figure, Chart.Axis y) {
    return teams.lines(
        title,
        caption,
        row -> row.text("policy").replaceFirst("-\\d+", ""),
        CompeteChapter::sizeOf,
        SCHEDULERS,
        figure,
        y);
  }

  private static int sizeOf(ResultFiles.Row row) {
    return NumberUtils.toInt(StringUtils.getDigits(row.text("policy")), 1);
  }
}
