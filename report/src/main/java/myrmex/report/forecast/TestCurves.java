package myrmex.report.forecast;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import myrmex.report.Chart;
import myrmex.report.Section;
import myrmex.report.Words;

/** Draws forecasts against the truth, for the curves with the median and the largest error. */
public final class TestCurves {
  private static final int POINTS_DRAWN = 400;

  /**
   * The columns of forecast's {@code predictions} that are drawn. Some tables lack the last two.
   */
  public record Point(
      String series,
      String kind,
      long time,
      double actual,
      double lstm,
      double lower,
      double upper) {}

  private TestCurves() {}

  static void draw(List<Point> predictions, ForecastResult result, Section section) {
    Map<String, List<Point>> curves = new LinkedHashMap<>();
    for (Point point : predictions) {
      curves
          .computeIfAbsent(point.kind() + "/" + point.series(), key -> new ArrayList<>())
          .add(point);
    }
    int longest =
        Math.min(POINTS_DRAWN, curves.values().stream().mapToInt(List::size).max().orElse(0));
    List<List<Point>> byError =
        curves.values().stream()
            .filter(points -> 2 * points.size() >= longest)
            .map(points -> points.subList(Math.max(0, points.size() - POINTS_DRAWN), points.size()))
            .filter(
                points ->
                    points.stream().anyMatch(point -> point.actual() != points.get(0).actual()))
            .sorted(
                Comparator.comparingDouble(
                    points ->
                        points.stream()
                            .mapToDouble(point -> Math.abs(point.lstm() - point.actual()))
                            .average()
                            .orElse(0)))
            .toList();
    if (!byError.isEmpty()) {
      section.draw(
          against(byError.get((byError.size() - 1) / 2), "median", byError.size(), result));
    }
    if (byError.size() > 1) {
      section.draw(against(byError.get(byError.size() - 1), "largest", byError.size(), result));
    }
  }

  private static Chart against(List<Point> points, String rank, int among, ForecastResult result) {
    Chart.Axis time = Words.timeAxis(points.get(0).time());
    Chart.Series truth = new Chart.Series("Truth", Chart.Style.LINE);
    Chart.Series forecast = new Chart.Series("LSTM", Chart.Style.DASHED);
    Chart.Series lower = new Chart.Series("Interval", Chart.Style.FAINT);
    Chart.Series upper = new Chart.Series("Interval", Chart.Style.FAINT);
    for (Point point : points) {
      lower.add(Words.timeOn(time, (double) point.time()), point.lower());
      upper.add(Words.timeOn(time, (double) point.time()), point.upper());
      truth.add(Words.timeOn(time, (double) point.time()), point.actual());
      forecast.add(Words.timeOn(time, (double) point.time()), point.lstm());
    }
    return new Chart(
        "Forecast against truth: " + Words.name(points.get(0).series()),
        "The end of the test part with the %s error, among %s. It is forecast %s, and any grey lines are the interval."
            .formatted(
                rank,
                Words.count(among, "long curve that varies there", "long curves that vary there"),
                result.settings().testFrom() == null
                    ? "one step ahead"
                    : "in windows of " + new ForecastWords(result).horizon()),
        time,
        Chart.Axis.of(Words.metric(result.metric())),
        Double.isNaN(points.get(0).lower())
            ? new Chart.Series[] {truth, forecast}
            : new Chart.Series[] {truth, forecast, lower, upper});
  }
}
