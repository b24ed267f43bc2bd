package myrmex.report.grid;

import java.io.IOException;
import java.util.stream.Stream;
import myrmex.grid.economy.EconomyMetric;
import myrmex.report.Chart.Axis;
import myrmex.report.ResultFiles;
import myrmex.report.Section;

/** The brokers of {@code grid economy}, over deadlines and budgets. */
public final class EconomyChapter {
  private static final Axis DEADLINE = Axis.of("Deadline, as a multiple of the run time");

  private EconomyChapter() {}

  public static Section of(StudySummary study, JobSource jobs, ResultFiles files)
      throws IOException {
    Section section =
        StudySection.withHeadline(
            "Deadlines and budgets",
            "Under the search %s of the jobs succeed, under time-first %s, under cost-first %s, and under first come, first served %s.",
            Stream.of("search", "time-first", "cost-first", "fcfs")
                .mapToDouble(policy -> study.mean(policy, EconomyMetric.SUCCESS))
                .toArray());
    StudySection.addTo(section, study, jobs, files);
    for (ResultRows group :
        ResultRows.read(study, EconomyMetric.values(), files).groupBy("budget_factor")) {
      ResultRows.Lines lines = group.over("deadline_factor", DEADLINE);
      String at = ", at " + group.describe("budget_factor");
      String caption = "Of the jobs that succeed.";
      section
          .draw(
              lines.chart(
                  "Success" + at,
                  "A job succeeds if it keeps its deadline and its budget.",
                  EconomyMetric.SUCCESS,
                  Axis.of("Share of the jobs")))
          .draw(
              lines.chart(
                  "Cost" + at,
                  caption,
                  EconomyMetric.COST_PER_WORK,
                  Axis.of("For a second of work")))
          .draw(
              lines.chart(
                  "Time" + at,
                  caption,
                  EconomyMetric.TIME_PER_WORK,
                  Axis.fromZero("Seconds to the end, for a second of work")))
          .draw(
              lines.chart(
                  "Work done" + at,
                  caption,
                  EconomyMetric.WORK_DONE,
                  Axis.of("Share of all work")));
    }
    return section;
  }
}
