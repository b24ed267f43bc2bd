package myrmex.report.forecast;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import myrmex.learning.forecast.evaluation.Backtest;
import myrmex.learning.forecast.evaluation.Method;
import myrmex.report.Chart;
import myrmex.report.Section;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/** Forecasts against the truth, and against simpler methods. */
public final class ForecastChapter {
  private static final int POINTS_DRAWN = 400;

  /** The columns of forecast's {@code predictions} that are drawn. */
  public record Point(String series, String kind, long time, double actual, double lstm) {}

  private ForecastChapter() {}

  public static Section of(ForecastResult result, List<Point> predictions) {
    double lstm = result.maeOf(Method.LSTM);
    Method baseline = result.bestBaseline();
    Chart.Series errors = new Chart.Series("Error", Chart.Style.BARS);
    result.mae().forEach((method, error) -> errors.add(method.toString(), error));
    Section section =
        new Section("The forecast")
            .say(
                "One step of %s ahead, the LSTM misses %s by %s on average, over %s that it never saw; repeating the last value misses by %s.",
                Words.duration((double) result.stepS()),
                Words.name(result.metric()),
                Words.figure(lstm),
                Words.count(result.points(), "point"),
                Words.figure(result.maeOf(Method.PERSISTENCE)))
            .say(
                "The best simpler method is %s, which the LSTM %s.",
                baseline.toString().replace('_', ' '),
                lstm < result.maeOf(baseline)
                    ? "beats by " + Words.percent(1 - lstm / result.maeOf(baseline))
                    : "does not beat")
            .draw(
                new Chart(
                    "Error of each method",
                    "The mean absolute error, one step ahead, on the same points. Less is better.",
                    Chart.Axis.fromZero(Words.metric(result.metric())),
                    Chart.Axis.names("Method"),
                    errors));
    drawCurves(predictions, result.metric(), section);
    return withRemarks(section, result.note());
  }

  public static Section of(PredictResult result) {
    Section section =
        new Section("The outlook")
            .say(
                "%s of %s forecast, up to %s ahead.",
                Words.count(result.curves(), "curve"),
                Words.name(result.metric()) + (result.curves() == 1 ? " was" : " were"),
                result.horizonInWords());
    Double coverage = result.coverage();
    if (coverage != null) {
      Chart.Series lstm = new Chart.Series("LSTM", Chart.Style.LINE);
      Chart.Series persistence = new Chart.Series("Persistence", Chart.Style.DASHED);
      for (Backtest.Horizon row : result.horizons()) {
        lstm.add(row.horizon(), row.mae());
        persistence.add(row.horizon(), row.persistenceMae());
      }
      section
          .say(
              "On the curves' own past, intervals meant for %s of the values held %s.",
              Words.percent(result.settings().level()), Words.percent(coverage))
          .draw(
              new Chart(
                  "Error by horizon",
                  "The mean absolute error on the last part of each curve.",
                  Chart.Axis.of("Steps ahead"),
                  Chart.Axis.fromZero(Words.metric(result.metric())),
                  lstm,
                  persistence));
    }
    return withRemarks(section, result.warning(), result.note());
  }

  private static void drawCurves(List<Point> predictions, String metric, Section section) {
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
          against(byError.get((byError.size() - 1) / 2), "median", byError.size(), metric));
    }
    if (byError.size() > 1) {
      section.draw(against(byError.get(byError.size() - 1), "largest", byError.size(), metric));
    }
  }

  private static Chart against(List<Point> points, String rank, int among, String metric) {
    Chart.Axis time = Words.timeAxis(points.get(0).time());
    Chart.Series truth = new Chart.Series("Truth", Chart.Style.LINE);
    Chart.Series forecast = new Chart.Series("LSTM", Chart.Style.DASHED);
    for (Point point : points) {
      truth.add(Words.timeOn(time, (double) point.time()), point.actual());
      forecast.add(Words.timeOn(time, (double) point.time()), point.lstm());
    }
    return new Chart(
        "Forecast against truth: " + Words.name(points.get(0).series()),
        "The end of the test part with the %s error, among %s."
            .formatted(
                rank,
                Words.count(among, "long curve that varies there", "long curves that vary there")),
        time,
        Chart.Axis.of(Words.metric(metric)),
        truth,
        forecast);
  }

  private static Section withRemarks(Section section, @Nullable String... remarks) {
    for (String remark : remarks) {
      if (remark != null) {
        section.say("%s", Words.sentence(remark));
      }
    }
    return section;
  }
}
