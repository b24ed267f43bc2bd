package myrmex.report.grid;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import myrmex.grid.qos.QosMetric;
import myrmex.report.Chart;
import myrmex.report.Chart.Axis;
import myrmex.report.ResultFiles;
import myrmex.report.Section;

/** The selection policies of {@code grid qos}, over each parameter of the sweep. */
public final class QosChapter {
  private record Parameter(String condition, String label) {}

  private static final List<Parameter> SWEPT =
      List.of(
          new Parameter("priority_share", "Share of requests with high priority"),
          new Parameter("bandwidth_mb_s", "Bandwidth of a request, MB/s"),
          new Parameter("lifetime_steps", "Lifetime of a resource, steps"),
          new Parameter("sla", "SLA level"));

  private QosChapter() {}

  public static Section of(StudySummary study, JobSource jobs, ResultFiles files)
      throws IOException {
    Section section =
        StudySection.withHeadline(
            "Quality of service",
            "Chosen by entropy, resources violate %s of their SLAs, by best mean %s, and at random %s.",
            Stream.of("entropy", "best-mean", "random")
                .mapToDouble(policy -> study.mean(policy, QosMetric.VIOLATIONS))
                .toArray());
    StudySection.addTo(section, study, jobs, files);
    ResultRows all = ResultRows.read(study, QosMetric.values(), files);
    for (Parameter swept : SWEPT) {
      String[] others =
          SWEPT.stream()
              .filter(other -> !other.equals(swept))
              .map(Parameter::condition)
              .toArray(String[]::new);
      ResultRows group = all.largestGroupBy(others);
      ResultRows.Lines lines = group.over(swept.condition(), Axis.of(swept.label()));
      String by = ", by " + swept.condition();
      String caption = "With " + group.describe(others) + ".";
      section
          .draw(
              lines.chart(
                  "SLA violations" + by,
                  caption,
                  QosMetric.VIOLATIONS,
                  Axis.fromZero("Share of the accepted")))
          .draw(acceptance("Acceptance" + by, caption, group, lines))
          .draw(
              lines.chart(
                  "Utilisation" + by,
                  caption,
                  QosMetric.UTILISATION,
                  Axis.fromZero("Share of all capacity")))
          .draw(
              lines.chart(
                  "Service" + by,
                  caption,
                  QosMetric.GRANTED_SHARE,
                  Axis.fromZero("Share of the bandwidth that was asked for")));
    }
    return section;
  }

  /** With a line for the loss model, whose value is the same in the rows of all policies. */
  private static Chart acceptance(
      String title, String caption, ResultRows group, ResultRows.Lines lines) {
    Axis y = Axis.of("Share of the requests");
    ResultRows.Lines model =
        new ResultRows.Lines(
            group.policies("entropy"::equals).rows(), row -> "loss model", lines.xOf(), lines.x());
    List<Chart.Series> series =
        new ArrayList<>(lines.chart(title, caption, QosMetric.ACCEPTANCE, y).series());
    series.addAll(model.chart(title, caption, QosMetric.MODEL_ACCEPTANCE, y).series());
    return new Chart(title, caption, lines.x(), y, series, false);
  }
}
