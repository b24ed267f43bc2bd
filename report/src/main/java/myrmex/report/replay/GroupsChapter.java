package myrmex.report.replay;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import myrmex.queue.study.Group;
import myrmex.report.Chart;
import myrmex.report.Figures;
import myrmex.report.ResultFiles;
import myrmex.report.ResultFiles.Row;
import myrmex.report.Section;
import myrmex.report.Words;
import org.apache.commons.lang3.StringUtils;

/** Who waits under each policy, on the first size. */
final class GroupsChapter {
  private static final int MOST_ROWS = 12;

  private GroupsChapter() {}

  static Section of(ReplayResult result, ResultFiles files) throws IOException {
    long cores = result.settings().cores().get(0);
    List<String> policies = result.settings().policies();
    WaitUnit unit = WaitUnit.of(result);
    List<Row> rows = new ArrayList<>();
    files.read(
        ReplayTables.WAITS,
        row -> {
          if (row.number("cores") == (double) cores) {
            rows.add(row);
          }
        });
    Section section =
        new Section("Who would wait")
            .say("The waits on %s, by job size, queue and user.", Words.count(cores, "core"))
            .note(
                "A cell has the mean wait, and in brackets the mean bounded slowdown. Queues and users come"
                    + " in the order of their core-hours. waits.csv has all of them on every size, with quantiles and intervals.");
    for (Group.By by : Group.By.values()) {
      // Each group has a row for each policy, in their order.
      Map<String, List<Row>> groups = new LinkedHashMap<>();
      rows.stream()
          .filter(row -> row.text("by").equals(by.toString()))
          .forEach(
              row ->
                  groups.computeIfAbsent(row.text("name"), unused -> new ArrayList<>()).add(row));
      if (by == Group.By.SIZE) {
        section.draw(chartOf(groups.values(), Outliers.of(result)));
      }
      List<String> header =
          new ArrayList<>(List.of(StringUtils.capitalize(by.toString()), "Jobs", "As logged"));
      header.addAll(policies);
      section.list(
          "By "
              + by
              + (groups.size() > MOST_ROWS
                  ? " (%d of %d)".formatted(MOST_ROWS, groups.size())
                  : ""),
          header,
          groups.values().stream().limit(MOST_ROWS).map(group -> cellsOf(group, unit)).toList());
    }
    return section;
  }

  private static List<String> cellsOf(List<Row> group, WaitUnit unit) {
    Row first = group.get(0);
    List<String> cells = new ArrayList<>();
    cells.add(Figures.name(first.text("name")));
    cells.add(Figures.amount(first.number("jobs")));
    cells.add(cellOf(first, "logged_", unit));
    group.forEach(row -> cells.add(row.number("jobs") == 0 ? "too large" : cellOf(row, "", unit)));
    return cells;
  }

  private static String cellOf(Row row, String prefix, WaitUnit unit) {
    double waitS = row.number(prefix + "mean_wait_s");
    return Double.isNaN(waitS)
        ? Figures.UNKNOWN
        : "%s (%s)"
            .formatted(
                unit.withUnit(waitS),
                Phrases.slowdown(row.number(prefix + "mean_bounded_slowdown")));
  }

  private static Chart chartOf(Collection<List<Row>> sizes, Outliers outliers) {
    ValueAxis axis =
        ValueAxis.ofWaits(
            sizes.stream()
                .flatMap(List::stream)
                .filter(row -> outliers.spares(row.text("policy")))
                .flatMapToDouble(
                    row ->
                        DoubleStream.of(
                            row.number("mean_wait_s"), row.number("logged_mean_wait_s")))
                .toArray());
    Map<String, Chart.Series> lines = new LinkedHashMap<>();
    Chart.Series logged = new Chart.Series("logged", Chart.Style.REFERENCE);
    for (List<Row> size : sizes) {
      String name = size.get(0).text("name");
      for (Row row : size.stream().filter(own -> outliers.spares(own.text("policy"))).toList()) {
        lines
            .computeIfAbsent(
                row.text("policy"), policy -> new Chart.Series(policy, Chart.Style.MEANS))
            .add(name, axis.place(row.number("mean_wait_s")));
      }
      if (size.get(0).number("logged_jobs") > 0) {
        logged.add(name, axis.place(size.get(0).number("logged_mean_wait_s")));
      }
    }
    List<Chart.Series> all = new ArrayList<>(lines.values());
    if (!logged.points().isEmpty()) {
      all.add(logged);
    }
    return new Chart(
        "Mean wait by job size",
        axis.caption() + outliers.caption(),
        Chart.Axis.names(""),
        axis.axis(),
        all,
        false);
  }
}
