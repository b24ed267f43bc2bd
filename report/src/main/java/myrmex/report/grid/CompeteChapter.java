package myrmex.report.grid;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import myrmex.grid.compete.CompeteMetric;
import myrmex.grid.study.Aggregate;
import myrmex.report.Chart.Axis;
import myrmex.report.ResultFiles;
import myrmex.report.Section;
import myrmex.report.Words;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** The schedulers of {@code grid compete}, over the load and over their number. */
public final class CompeteChapter {
  private static final Axis LOAD = Axis.of("Load, as a share of what the elements could do");
  private static final Axis RESPONSE = Axis.fromZero("Mean response");

  private CompeteChapter() {}

  public static Section of(StudySummary study, ResultFiles files) throws IOException {
    Section section = StudySection.addTo(new Section("Competing schedulers"), study, files);
    ResultRows all = ResultRows.read(study, CompeteMetric.values(), files);
    int[] sizes =
        all.rows().stream()
            .mapToInt(CompeteChapter::schedulersOf)
            .filter(size -> size > 1)
            .distinct()
            .sorted()
            .toArray();
    String middle = "-" + sizes[sizes.length / 2];
    String highest =
        Collections.max(all.valuesOf("load"), Comparator.comparingDouble(Double::parseDouble));
    for (String seconds : all.valuesOf("match_s")) {
      ResultRows rows = all.where("match_s", seconds);
      ResultRows.Lines byLoad =
          rows.policies(policy -> policy.startsWith("central") || policy.endsWith(middle))
              .over("load", LOAD);
      ResultRows.Lines bySize =
          new ResultRows.Lines(
              rows.where("load", highest).policies(policy -> !policy.startsWith("central")).rows(),
              row -> row.policy().replaceFirst("-\\d+", ""),
              CompeteChapter::schedulersOf,
              Axis.names("Schedulers"));
      String match = Words.duration(Double.parseDouble(seconds));
      String at = ", at " + match + " a match";
      String caption = "A match takes " + match + ".";
      String busiest = caption + " The load is " + highest + ".";
      section
          .draw(
              byLoad.chart(
                  "Response time, by load" + at, caption, CompeteMetric.RESPONSE_S, RESPONSE))
          .draw(
              byLoad.chart(
                  "Throughput, by load" + at,
                  caption,
                  CompeteMetric.REQUESTS_PER_HOUR,
                  Axis.fromZero("Requests an hour")))
          .draw(
              bySize.chart(
                  "Response time, by schedulers" + at, busiest, CompeteMetric.RESPONSE_S, RESPONSE))
          .draw(
              bySize.chart(
                  "Tail response time, by schedulers" + at,
                  busiest,
                  CompeteMetric.RESPONSE_P95_S,
                  Axis.fromZero("95th percentile of response")))
          .draw(
              bySize.chart(
                  "Conflicts, by schedulers" + at,
                  busiest,
                  CompeteMetric.CONFLICTS_PER_TASK,
                  Axis.fromZero("Refused claims for each task")))
          .draw(
              bySize.chart(
                  "Messages, by schedulers" + at,
                  busiest + " A conflict costs two.",
                  CompeteMetric.MESSAGES_PER_TASK,
                  Axis.fromZero("Messages for each task")));
    }
    return section;
  }

  private static int schedulersOf(Aggregate row) {
    return NumberUtils.toInt(StringUtils.getDigits(row.policy()), 1);
  }
}
