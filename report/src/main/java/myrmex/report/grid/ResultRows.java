package myrmex.report.grid;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import myrmex.grid.study.Aggregate;
import myrmex.grid.study.Estimate;
import myrmex.grid.study.Metric;
import myrmex.report.Chart;
import myrmex.report.ResultFiles;
import myrmex.report.Words;

/** Rows of a study's {@code results.csv}, to select from and to draw with confidence intervals. */
record ResultRows(List<Aggregate> rows) {
  static ResultRows read(StudySummary study, Metric[] metrics, ResultFiles files)
      throws IOException {
    List<Aggregate> rows = new ArrayList<>();
    files.read(
        "results.csv",
        row -> {
          Map<String, String> conditions = new LinkedHashMap<>();
          study.conditions().keySet().forEach(name -> conditions.put(name, row.text(name)));
          Map<Metric, Estimate> estimates = new LinkedHashMap<>();
          for (Metric metric : metrics) {
            // A metric without any value has no column.
            if (row.cells().findField(metric.key()).isPresent()) {
              estimates.put(
                  metric,
                  new Estimate(row.number(metric.key()), row.number(metric.key() + "_margin")));
            }
          }
          rows.add(new Aggregate(row.text("policy"), conditions, estimates));
        });
    return new ResultRows(rows);
  }

  ResultRows where(String condition, String value) {
    return new ResultRows(
        rows.stream().filter(row -> row.condition(condition).equals(value)).toList());
  }

  ResultRows policies(Predicate<String> test) {
    return new ResultRows(rows.stream().filter(row -> test.test(row.policy())).toList());
  }

  List<String> valuesOf(String condition) {
    return rows.stream().map(row -> row.condition(condition)).distinct().toList();
  }

  /** The groups of rows that agree in these conditions, in the order of the file. */
  List<ResultRows> groupBy(String... conditions) {
    return rows.stream()
        .collect(
            Collectors.groupingBy(
                row -> Arrays.stream(conditions).map(row::condition).toList(),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(ResultRows::new)
        .toList();
  }

  ResultRows largestGroupBy(String... conditions) {
    return Collections.max(
        groupBy(conditions), Comparator.comparingInt(group -> group.rows.size()));
  }

  /** What the rows of a group have in common, such as "skew 1, churn 0". */
  String describe(String... conditions) {
    return Arrays.stream(conditions)
        .map(name -> name + " " + rows.get(0).condition(name))
        .collect(Collectors.joining(", "));
  }

  /** A bar for each policy. */
  Chart bars(String title, String caption, Metric metric, String label) {
    Chart.Series bars = new Chart.Series(label, Chart.Style.MEAN_BARS);
    rows.forEach(row -> bars.add(row.policy(), row.get(metric).mean(), row.get(metric).margin()));
    return new Chart(title, caption, Chart.Axis.fromZero(label), Chart.Axis.names("Policy"), bars);
  }

  /** Charts with a line for each policy, over the values of a condition. */
  Lines over(String condition, Chart.Axis x) {
    return new Lines(
        rows, Aggregate::policy, row -> Double.parseDouble(row.condition(condition)), x);
  }

  /** Line charts that share their rows and their x axis. */
  record Lines(
      List<Aggregate> rows,
      Function<Aggregate, String> lineOf,
      ToDoubleFunction<Aggregate> xOf,
      Chart.Axis x) {
    /** For a time, the label of {@code y} gets the unit. */
    Chart chart(String title, String caption, Metric metric, Chart.Axis y) {
      MetricColumn column =
          MetricColumn.of(metric.key(), rows.stream().mapToDouble(row -> row.get(metric).mean()));
      Map<String, Chart.Series> lines = new LinkedHashMap<>();
      for (Aggregate row : rows.stream().sorted(Comparator.comparingDouble(xOf)).toList()) {
        double place = xOf.applyAsDouble(row);
        lines
            .computeIfAbsent(lineOf.apply(row), name -> new Chart.Series(name, Chart.Style.MEANS))
            .add(
                x.type().equals("category") ? Words.figure(place) : (Object) place,
                column.scaled(row.get(metric).mean()),
                column.scaled(row.get(metric).margin()));
      }
      return new Chart(
          title,
          caption,
          x,
          new Chart.Axis(column.withUnit(y.label()), y.type(), y.fromZero()),
          List.copyOf(lines.values()),
          false);
    }
  }
}
