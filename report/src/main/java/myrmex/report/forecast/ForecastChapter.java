package myrmex.report.forecast;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import myrmex.learning.forecast.Method;
import myrmex.learning.forecast.evaluation.Backtest;
import myrmex.report.Chart;
import myrmex.report.Section;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/** Forecasts against the truth, and against simpler methods. */
public final class ForecastChapter {
  private ForecastChapter() {}

  public static Section of(ForecastResult result, List<TestCurves.Point> predictions) {
    ForecastWords words = new ForecastWords(result);
    boolean windows = !result.mase().isEmpty();
    Section section = new Section("The forecast of " + Words.name(result.metric()));
    if (result.capacity() != null) {
      result.capacity().addTo(section);
    }
    if (result.waiting() != null) {
      section.say("Waiting cores: %s.", ForecastWords.of(result.waiting()));
    }
    double lstm = words.errorOf(Method.LSTM);
    Method baseline = words.bestBaseline();
    section
        .say(
            windows
                ? "Up to %s ahead, the LSTM has a MASE of %s over %s that it never saw; repeating the last value has %s."
                : "A step of %s ahead, the LSTM misses by %s on average, over %s that it never saw; repeating the last value misses by %s.",
            windows ? words.horizon() : Words.duration((double) result.stepS()),
            Words.figure(lstm),
            Words.count(
                windows ? Objects.requireNonNull(result.masePoints()) : result.points(), "point"),
            Words.figure(words.errorOf(Method.PERSISTENCE)))
        .say(
            "The best simpler method is %s, which the LSTM %s.",
            nameOf(baseline),
            lstm < words.errorOf(baseline)
                ? "beats by " + Words.percent(1 - lstm / words.errorOf(baseline))
                : "does not beat");
    if (result.coverage() != null) {
      section.say(
          "Plans use the method %s, and its intervals for %s of the values held %s.",
          nameOf(result.defaultMethod()),
          Words.percent(result.settings().level()),
          Words.percent(result.coverage()));
    }
    Chart.Series errors = new Chart.Series("Error", Chart.Style.BARS);
    words.errors().forEach((method, error) -> errors.add(method.toString(), error));
    section.draw(
        new Chart(
            "Error of each method",
            windows
                ? "The absolute error over all horizons, divided by each curve's mean change over a day, or over a step if it is shorter. Less is better."
                : "The mean absolute error on the same points. Less is better.",
            Chart.Axis.fromZero(windows ? "MASE" : Words.metric(result.metric())),
            Chart.Axis.names("Method"),
            errors));
    if (windows) {
      drawHorizons(result, baseline, section);
      listClusters(result, section);
    }
    TestCurves.draw(predictions, result, section);
    return withRemarks(section, words.warning(), result.note());
  }

  private static String nameOf(Method method) {
    return method.toString().replace('_', ' ');
  }

  private static void drawHorizons(ForecastResult result, Method baseline, Section section) {
    if (result.horizons().size() > 1) {
      List<Chart.Series> lines = new ArrayList<>();
      for (Method method :
          new LinkedHashSet<>(List.of(Method.LSTM, baseline, Method.PERSISTENCE))) {
        Chart.Series line =
            new Chart.Series(
                nameOf(method), method == Method.LSTM ? Chart.Style.LINE : Chart.Style.DASHED);
        result
            .horizons()
            .forEach(row -> line.add(row.horizon(), row.mase().getOrDefault(method, Double.NaN)));
        lines.add(line);
      }
      section.draw(
          new Chart(
              "Error by horizon",
              "The MASE so many steps into a window.",
              Chart.Axis.of("Steps ahead"),
              Chart.Axis.fromZero("MASE"),
              lines.toArray(Chart.Series[]::new)));
    }
  }

  private static void listClusters(ForecastResult result, Section section) {
    if (result.clusters().size() > 1) {
      section.list(
          "What each cluster's own network gains over the shared one",
          List.of("Cluster", "Behaviour", "Curves", "Gain in MASE", "Coverage"),
          result.clusters().stream()
              .map(
                  row ->
                      List.of(
                          "" + row.cluster(),
                          Objects.requireNonNullElse(row.behaviour(), "-"),
                          "" + row.curves(),
                          row.epoch() == 0 ? "uses the shared one" : ForecastWords.gain(row.gain()),
                          row.coverage() == null ? "-" : Words.percent(row.coverage())))
              .toList());
    }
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
      Chart.Series lstm = new Chart.Series("Forecast", Chart.Style.LINE);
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

  private static Section withRemarks(Section section, @Nullable String... remarks) {
    for (String remark : remarks) {
      if (remark != null) {
        section.say("%s", Words.sentence(remark));
      }
    }
    return section;
  }
}
