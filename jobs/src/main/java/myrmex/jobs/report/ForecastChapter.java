package myrmex.jobs.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import myrmex.etl.table.RecordTable;
import myrmex.jobs.stage.StoredResult;
import myrmex.report.Chart;
import myrmex.report.Section;
import myrmex.report.Words;

/** Forecasts against the truth, and against simpler methods. */
public final class ForecastChapter {
  private static final int MOST_ROWS = 300_000;
  private static final int POINTS_DRAWN = 400;
  private static final RecordTable<Point> PREDICTIONS =
      new RecordTable<>("predictions", Point.class);

  record Point(String series, String kind, long time, double actual, double lstm) {}

  private ForecastChapter() {}

  public static Section ofForecast(StoredResult result) throws IOException {
    String metric = result.at("/metric").asText();
    double lstm = result.at("/mae/lstm").asDouble();
    Chart.Series errors = new Chart.Series("Error", Chart.Style.BARS);
    result
        .at("/mae")
        .properties()
        .forEach(method -> errors.add(method.getKey(), method.getValue().asDouble()));
    Section section =
        new Section("The forecast")
            .say(
                "One step of %d s ahead, the LSTM misses %s by %s on average, over %s that it never saw; repeating the last value misses by %s.",
                result.at("/step_s").asLong(),
                Words.name(metric),
                Words.figure(lstm),
                Words.count(result.at("/points").asLong(), "point"),
                Words.figure(result.at("/mae/persistence")));
    result.at("/mae").properties().stream()
        .filter(method -> !method.getKey().startsWith("lstm"))
        .min(Comparator.comparingDouble(method -> method.getValue().asDouble()))
        .ifPresent(
            rival -> {
              double error = rival.getValue().asDouble();
              section.say(
                  "The best simpler method is %s, which the LSTM %s.",
                  rival.getKey().replace('_', ' '),
                  lstm < error ? "beats by " + Words.percent(1 - lstm / error) : "does not beat");
            });
    section.draw(
        new Chart(
            "Error of each method",
            "The mean absolute error, one step ahead, on the same points. Less is better.",
            Chart.Axis.fromZero(Words.metric(metric)),
            Chart.Axis.names("Method"),
            errors));
    drawCurves(result, metric, section);
    return withRemarks(result, section);
  }

  private static void drawCurves(StoredResult result, String metric, Section section)
      throws IOException {
    Map<String, List<Point>> curves = new LinkedHashMap<>();
    PREDICTIONS.scan(
        result.tables(),
        MOST_ROWS,
        point ->
            curves
                .computeIfAbsent(point.kind() + "/" + point.series(), key -> new ArrayList<>())
                .add(point));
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

  public static Section ofPredict(StoredResult result) {
    String metric = result.at("/metric").asText();
    Section section =
        new Section("The outlook")
            .say(
                "%s of %s forecast, up to %s of %d s ahead.",
                Words.count(result.at("/curves").asLong(), "curve"),
                Words.name(metric) + (result.at("/curves").asLong() == 1 ? " was" : " were"),
                Words.count(result.at("/settings/horizon").asLong(), "step"),
                result.at("/step_s").asLong());
    if (!result.at("/horizons").isEmpty()) {
      Chart.Series lstm = new Chart.Series("LSTM", Chart.Style.LINE);
      Chart.Series persistence = new Chart.Series("Persistence", Chart.Style.DASHED);
      for (JsonNode row : result.at("/horizons")) {
        lstm.add(row.path("horizon").asInt(), row.path("mae").asDouble());
        persistence.add(row.path("horizon").asInt(), row.path("persistence_mae").asDouble());
      }
      section
          .say(
              "On the curves' own past, intervals meant for %s of the values held %s.",
              Words.percent(result.at("/settings/level").asDouble()),
              Words.percent(result.at("/coverage").asDouble()))
          .draw(
              new Chart(
                  "Error by horizon",
                  "The mean absolute error on the last part of each curve.",
                  Chart.Axis.of("Steps ahead"),
                  Chart.Axis.fromZero(Words.metric(metric)),
                  lstm,
                  persistence));
    }
    return withRemarks(result, section);
  }

  private static Section withRemarks(StoredResult result, Section section) {
    Stream.of("/warning", "/note")
        .map(result::at)
        .filter(JsonNode::isTextual)
        .forEach(remark -> section.say("%s", Words.sentence(remark.asText())));
    return section;
  }
}
