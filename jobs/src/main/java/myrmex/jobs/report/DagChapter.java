package myrmex.jobs.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import myrmex.jobs.stage.StoredResult;
import myrmex.report.Chart;
import myrmex.report.ResultFiles;
import myrmex.report.Section;
import myrmex.report.Words;

/** The policies of {@code grid dag}, and one executed schedule. */
public final class DagChapter {
  /** A larger schedule would be a blur. */
  private static final int MOST_TASKS_DRAWN = 2000;

  private static final int MOST_RESOURCES_DRAWN = 64;

  private DagChapter() {}

  public static Section of(StoredResult result) throws IOException {
    Findings findings = Findings.of(result);
    Section section =
        StudySection.start("Planning again as resources change", "", result)
            .say(
                "On the first seed, %s ends %s after %s s, with %s.",
                result.at("/policy").asText(),
                Words.count(result.at("/tasks").asLong(), "task"),
                Words.figure(result.at("/makespan")),
                Words.count(result.at("/reschedules").asLong(), "reschedule"));
    if (result.at("/policies/gderm").isObject() && result.at("/policies/on-change").isObject()) {
      section.say(
          "On average gderm needs %s of static HEFT's time, with %s reschedules; on-change needs %s, with %s.",
          Words.percent(result.at("/policies/gderm/makespan_to_heft").asDouble()),
          Words.figure(result.at("/policies/gderm/reschedules")),
          Words.percent(result.at("/policies/on-change/makespan_to_heft").asDouble()),
          Words.figure(result.at("/policies/on-change/reschedules")));
    }
    if (findings.rows().size() > 1) {
      section
          .draw(
              findings.bars(
                  "Makespan",
                  "Against static HEFT on the same changes. Less is better.",
                  "makespan_to_heft",
                  "Share of HEFT's makespan"))
          .draw(
              findings.bars(
                  "Reschedules", "The plans after the first.", "reschedules", "Reschedules"))
          .draw(
              findings.bars(
                  "Tasks moved",
                  "How often a task was given another resource.",
                  "tasks_moved",
                  "Moves"));
    }
    if (result.at("/tasks").asInt() <= MOST_TASKS_DRAWN
        && result.at("/resources").asInt() <= MOST_RESOURCES_DRAWN) {
      section.draw(
          new Chart(
              "The schedule of " + result.at("/policy").asText(),
              "On the first seed. A task is interrupted when its resource leaves.",
              Chart.Axis.fromZero("Seconds"),
              Chart.Axis.names("Resource"),
              spans("Finished", "schedule.csv", result),
              spans("Interrupted", "interrupted.csv", result)));
    }
    return section;
  }

  private static Chart.Series spans(String name, String file, StoredResult result)
      throws IOException {
    List<ResultFiles.Row> rows = new ArrayList<>();
    result.read(file, rows::add);
    Chart.Series spans = new Chart.Series(name, Chart.Style.SPANS);
    rows.stream()
        .sorted(Comparator.comparingDouble(row -> row.number("resource")))
        .forEach(row -> spans.add(row.text("resource"), row.number("start"), row.number("end")));
    return spans;
  }
}
