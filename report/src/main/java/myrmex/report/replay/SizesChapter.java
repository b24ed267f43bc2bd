package myrmex.report.replay;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import myrmex.queue.study.Interval;
import myrmex.queue.study.QueueFigures;
import myrmex.queue.study.WeekBootstrap;
import myrmex.report.Chart;
import myrmex.report.Figures;
import myrmex.report.Section;
import myrmex.report.Words;
import myrmex.report.replay.ReplayResult.Row;
import org.jspecify.annotations.Nullable;

/** Waits against cores, for each policy. */
record SizesChapter(ReplayResult result) {
  static final String TITLE = "Sizes and policies";

  private record Metric(
      String title,
      ToDoubleFunction<QueueFigures> value,
      Function<QueueFigures.Intervals, @Nullable Interval> interval,
      Function<double[], ValueAxis> axis) {}

  private static final List<Metric> METRICS =
      List.of(
          new Metric(
              "Mean wait",
              QueueFigures::meanWaitS,
              QueueFigures.Intervals::meanWaitS,
              ValueAxis::ofWaits),
          new Metric(
              "Mean bounded slowdown",
              QueueFigures::meanBoundedSlowdown,
              QueueFigures.Intervals::meanBoundedSlowdown,
              ValueAxis::ofSlowdowns));

  Section section() {
    long own = result.ownCores();
    Section section =
        new Section(TITLE)
            .say(
                "Changes are from the baseline: %s on the site's own %s.",
                result.baseline().policy(), Words.count(own, "core"))
            .note(
                "A wait lasts from submission to start. A job's bounded slowdown is its wait and run time"
                    + " over its run time, which counts as at least 10 s. "
                    + (result.weeks() < WeekBootstrap.LEAST_WEEKS
                        ? "There are no intervals, since " + Phrases.TOO_FEW_WEEKS + "."
                        : "In brackets are 95%% intervals over the log's %d weeks. A change compares the same weeks, so it can be clear where the two means' intervals overlap."
                            .formatted(result.weeks())));
    Outliers outliers = Outliers.of(result);
    List<String> all = result.settings().policies();
    List<String> near = all.stream().filter(outliers::spares).toList();
    METRICS.forEach(metric -> section.draw(chart(metric, near, "", outliers.caption())));
    if (near.size() < all.size()) {
      // The outliers come last, so that the others keep their marks.
      List<String> ordered = Stream.concat(near.stream(), outliers.policies().stream()).toList();
      METRICS.forEach(metric -> section.draw(chart(metric, ordered, ", all policies", "")));
    }
    listResults(section);
    ReplayResult.TargetSizes target = result.target();
    if (target != null) {
      section.list(
          "The fewest cores for " + Phrases.target(target.quantile(), target.waitS()),
          List.of("Policy", "Cores", "That quantile", "With one core fewer", "Logged"),
          target.policies().entrySet().stream()
              .map(
                  found ->
                      List.of(
                          found.getKey(),
                          Phrases.fewest(found.getValue(), own),
                          Words.duration(found.getValue().waitS()),
                          Double.isNaN(found.getValue().waitOneFewerS())
                              ? ""
                              : Words.duration(found.getValue().waitOneFewerS()),
                          Words.duration(target.loggedWaitS())))
              .toList());
    }
    return section;
  }

  /** With one size, the policies stand side by side, with their intervals. */
  private Chart chart(Metric metric, List<String> policies, String suffix, String caption) {
    List<Long> sizes = result.settings().cores().stream().sorted().toList();
    ToDoubleFunction<QueueFigures> figure = metric.value();
    ValueAxis axis =
        metric
            .axis()
            .apply(
                Stream.concat(
                        result.results().stream()
                            .filter(row -> policies.contains(row.policy()))
                            .map(Row::figures),
                        Stream.of(result.logged()))
                    .mapToDouble(figure)
                    .toArray());
    boolean oneSize = sizes.size() == 1;
    List<Chart.Series> lines = new ArrayList<>();
    for (String policy : policies) {
      Chart.Series line = new Chart.Series(policy, Chart.Style.MEANS);
      Row before = null;
      for (Row row : rowsOf(policy)) {
        double value = axis.place(figure.applyAsDouble(row.figures()));
        Interval interval = metric.interval().apply(row.figures().intervals());
        if (before != null && before.tooLargeJobs() != row.tooLargeJobs()) {
          line.add(row.cores(), Double.NaN);
        }
        if (oneSize && interval != null) {
          line.add(policy, value, axis.place(interval.low()), axis.place(interval.high()));
        } else {
          line.add(oneSize ? policy : row.cores(), value);
        }
        before = row;
      }
      lines.add(line);
    }
    double logged = axis.place(figure.applyAsDouble(result.logged()));
    if (!Double.isNaN(logged)) {
      Chart.Series mark =
          new Chart.Series(
              "logged, on " + Words.count(result.ownCores(), "core"), Chart.Style.REFERENCE);
      (oneSize ? policies : sizes).forEach(place -> mark.add(place, logged));
      lines.add(mark);
    }
    return new Chart(
        metric.title()
            + (oneSize ? " on " + Words.count(sizes.get(0), "core") : " against cores")
            + suffix,
        axis.caption()
            + caption
            + leftOut(sizes)
            + (result.trust().trusted()
                ? ""
                : "Compare the policies and sizes with each other, since the replay is not known to match the log."),
        oneSize ? Chart.Axis.names("") : Chart.Axis.of("Cores"),
        axis.axis(),
        lines,
        false);
  }

  private List<Row> rowsOf(String policy) {
    return result.results().stream()
        .filter(row -> row.policy().equals(policy))
        .sorted(Comparator.comparingLong(Row::cores))
        .toList();
  }

  private String leftOut(List<Long> sizes) {
    List<String> parts =
        result.tooLarge().stream()
            .filter(size -> sizes.contains(size.cores()))
            .map(
                size ->
                    Words.count(size.jobs(), "job") + " on " + Words.count(size.cores(), "core"))
            .toList();
    return parts.isEmpty()
        ? ""
        : "Left out as too large: %s. %s"
            .formatted(
                Words.list(parts),
                sizes.size() == 1
                    ? ""
                    : "Sizes that leave out different jobs cannot be compared, and are not joined. ");
  }

  private void listResults(Section section) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(cells(Words.count(result.ownCores(), "core"), "as logged", result.logged(), ""));
    ShownRows shown = new ShownRows(result);
    for (Row row : shown.all()) {
      rows.add(
          cells(
              Phrases.size(row.cores(), result.ownCores())
                  + (row.tooLargeJobs() == 0
                      ? ""
                      : ", less " + Words.count(row.tooLargeJobs(), "job")),
              row.policy(),
              row.figures(),
              shown.changeOf(row)));
    }
    section.list(
        "Every size and policy (results.csv)",
        List.of(
            "Size",
            "Policy",
            "Mean wait",
            "Change",
            "Median",
            "95%",
            "Longest",
            "Slowdown",
            "Busy"),
        rows);
  }

  private List<String> cells(String size, String policy, QueueFigures figures, String change) {
    WaitUnit unit = WaitUnit.of(result);
    return List.of(
        size,
        policy,
        within(figures.meanWaitS(), figures.intervals().meanWaitS(), unit::withUnit),
        change,
        unit.withUnit(figures.medianWaitS()),
        unit.withUnit(figures.p95WaitS()),
        unit.withUnit(figures.maxWaitS()),
        within(
            figures.meanBoundedSlowdown(),
            figures.intervals().meanBoundedSlowdown(),
            Phrases::slowdown),
        Figures.percent(figures.utilisation()));
  }

  private static String within(
      double value, @Nullable Interval interval, DoubleFunction<String> words) {
    return words.apply(value)
        + (interval == null
            ? ""
            : " (%s to %s)".formatted(words.apply(interval.low()), words.apply(interval.high())));
  }
}
