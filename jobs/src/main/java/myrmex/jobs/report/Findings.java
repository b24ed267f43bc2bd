package myrmex.jobs.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import myrmex.jobs.stage.StoredResult;
import myrmex.report.Chart;
import myrmex.report.ResultFiles;
import myrmex.report.Words;

/** The rows of a grid study's {@code results.csv}, as charts with confidence intervals. */
record Findings(List<ResultFiles.Row> rows) {
  static Findings of(StoredResult result) throws IOException {
    List<ResultFiles.Row> rows = new ArrayList<>();
    result.read("results.csv", rows::add);
    return new Findings(rows);
  }

  Findings where(String column, Predicate<String> test) {
    return new Findings(rows.stream().filter(row -> test.test(row.text(column))).toList());
  }

  List<String> valuesOf(String column) {
    return rows.stream().map(row -> row.text(column)).distinct().toList();
  }

  /** The groups of rows that agree in these columns, in the order of the file. */
  List<Findings> split(String... columns) {
    return rows.stream()
        .collect(
            Collectors.groupingBy(
                row -> Arrays.stream(columns).map(row::text).toList(),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(Findings::new)
        .toList();
  }

  /** A caption with what such a group has in these columns. */
  String describe(String... columns) {
    return "With " + valuesIn(columns) + ".";
  }

  /** The same for the end of a title. */
  String tag(String... columns) {
    return ", at " + valuesIn(columns);
  }

  private String valuesIn(String... columns) {
    return Arrays.stream(columns)
        .map(column -> column + " " + rows.get(0).text(column))
        .collect(Collectors.joining(", "));
  }

  /** A figure that no run had has no column. */
  private static double numberIn(ResultFiles.Row row, String column) {
    return row.cells().findField(column).isPresent() ? row.number(column) : Double.NaN;
  }

  /** A bar for each policy. */
  Chart bars(String title, String caption, String figure, String label) {
    Chart.Series bars = new Chart.Series(label, Chart.Style.MEAN_BARS);
    rows.forEach(
        row ->
            bars.add(row.text("policy"), numberIn(row, figure), numberIn(row, figure + "_margin")));
    return new Chart(title, caption, Chart.Axis.fromZero(label), Chart.Axis.names("Policy"), bars);
  }

  /** A line for each policy, over the values of one condition. */
  Chart lines(
      String title, String caption, String condition, Chart.Axis x, String figure, Chart.Axis y) {
    return lines(
        title, caption, row -> row.text("policy"), row -> row.number(condition), x, figure, y);
  }

  Chart lines(
      String title,
      String caption,
      Function<ResultFiles.Row, String> line,
      ToDoubleFunction<ResultFiles.Row> place,
      Chart.Axis x,
      String figure,
      Chart.Axis y) {
    Map<String, Chart.Series> lines = new LinkedHashMap<>();
    rows.stream()
        .sorted(Comparator.comparingDouble(place))
        .forEach(
            row ->
                lines
                    .computeIfAbsent(
                        line.apply(row), name -> new Chart.Series(name, Chart.Style.MEANS))
                    .add(
                        x.type().equals("category")
                            ? Words.figure(place.applyAsDouble(row))
                            : (Object) place.applyAsDouble(row),
                        numberIn(row, figure),
                        numberIn(row, figure + "_margin")));
    return new Chart(title, caption, x, y, List.copyOf(lines.values()), false);
  }
}
