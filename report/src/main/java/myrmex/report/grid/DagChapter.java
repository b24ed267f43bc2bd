package myrmex.report.grid;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import myrmex.core.TimeScale;
import myrmex.grid.replanning.DagMetric;
import myrmex.grid.replanning.DagPolicy;
import myrmex.report.Chart;
import myrmex.report.Chart.Axis;
import myrmex.report.ResultFiles;
import myrmex.report.Section;
import myrmex.report.Words;

/** The policies of {@code grid dag}, and one executed schedule. */
public final class DagChapter {
  /** A larger schedule would be unreadable. */
  private static final int MOST_TASKS_DRAWN = 2000;

  private static final int MOST_RESOURCES_DRAWN = 64;
  private static final String GDERM = DagPolicy.GDERM.toString();
  private static final String ON_CHANGE = DagPolicy.ON_CHANGE.toString();

  private DagChapter() {}

  public static Section of(StudySummary study, DagDetails run, ResultFiles files)
      throws IOException {
    Section section =
        StudySection.addTo(new Section("Planning again as resources change"), study, files)
            .say(
                "On the first seed, %s ends %s after %s, with %s.",
                run.policy(),
                Words.count(run.tasks(), "task"),
                Words.duration(run.makespan()),
                Words.count(run.reschedules(), "reschedule"));
    if (study.policies().containsKey(GDERM) && study.policies().containsKey(ON_CHANGE)) {
      section.say(
          "On average gderm needs %s of static HEFT's time, with %s reschedules; on-change needs %s, with %s.",
          Words.percent(study.mean(GDERM, DagMetric.MAKESPAN_TO_HEFT)),
          Words.figure(study.mean(GDERM, DagMetric.RESCHEDULES)),
          Words.percent(study.mean(ON_CHANGE, DagMetric.MAKESPAN_TO_HEFT)),
          Words.figure(study.mean(ON_CHANGE, DagMetric.RESCHEDULES)));
    }
    ResultRows all = ResultRows.read(study, DagMetric.values(), files);
    if (all.rows().size() > 1) {
      section
          .draw(
              all.bars(
                  "Makespan",
                  "Against static HEFT on the same changes. Less is better.",
                  DagMetric.MAKESPAN_TO_HEFT,
                  "Share of HEFT's makespan"))
          .draw(
              all.bars(
                  "Reschedules",
                  "The plans after the first.",
                  DagMetric.RESCHEDULES,
                  "Reschedules"))
          .draw(
              all.bars(
                  "Tasks moved",
                  "How often a task was given another resource.",
                  DagMetric.TASKS_MOVED,
                  "Moves"));
    }
    if (run.tasks() <= MOST_TASKS_DRAWN && run.resources() <= MOST_RESOURCES_DRAWN) {
      TimeScale scale = TimeScale.of(run.makespan());
      section.draw(
          new Chart(
              "The schedule of " + run.policy(),
              "On the first seed. A task is interrupted when its resource leaves.",
              Axis.fromZero("Time, " + scale.label()),
              Axis.names("Resource"),
              spans("Finished", "schedule.csv", scale, files),
              spans("Interrupted", "interrupted.csv", scale, files)));
    }
    return section;
  }

  private static Chart.Series spans(String name, String file, TimeScale scale, ResultFiles files)
      throws IOException {
    record Span(int resource, double start, double end) {}
    List<Span> spans = new ArrayList<>();
    files.read(
        file,
        row ->
            spans.add(
                new Span((int) row.number("resource"), row.number("start"), row.number("end"))));
    spans.sort(Comparator.comparingInt(Span::resource));
    Chart.Series series = new Chart.Series(name, Chart.Style.SPANS);
    spans.forEach(
        span ->
            series.add(
                Integer.toString(span.resource()),
                scale.fromSeconds(span.start()),
                scale.fromSeconds(span.end())));
    return series;
  }
}
