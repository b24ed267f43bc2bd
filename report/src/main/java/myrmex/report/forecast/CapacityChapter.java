package myrmex.report.forecast;

import static myrmex.report.Figures.percent;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import myrmex.queue.forecast.CapacityOutlook;
import myrmex.queue.forecast.NearTerm;
import myrmex.queue.forecast.Trend;
import myrmex.queue.forecast.Week;
import myrmex.report.Chart;
import myrmex.report.Section;
import myrmex.report.Words;

/** The weekly load against the capacity. */
final class CapacityChapter {
  private CapacityChapter() {}

  static Section addTo(Section section, CapacityForecast forecast) {
    CapacityWords words = new CapacityWords(forecast);
    CapacityOutlook outlook = forecast.outlook();
    section.say("%s", Words.sentence(words.verdict()));
    if (!outlook.weeks().isEmpty()) {
      section.say("%s", Words.sentence(words.recentLoad()));
    }
    if (outlook.trend() != null && outlook.reachS() != null) {
      section.say("%s", Words.sentence(CapacityWords.of(outlook.trend())));
    }
    if (forecast.nearTerm() != null) {
      section.say("In the near term it is %s.", CapacityWords.of(forecast.nearTerm()));
    }
    section.note(
        ("The capacity is %s. A week is full if jobs hold %s of it, or %s while as many cores wait as there are."
                + " A step of the forecast is full at %s, or if the forecast has more cores running and waiting than there are.")
            .formatted(
                words.capacity(),
                percent(CapacityOutlook.FULL_SHARE),
                percent(CapacityOutlook.BUSY_SHARE),
                percent(NearTerm.FULL_SHARE)));
    return outlook.weeks().size() < 2 ? section : section.draw(chartOf(forecast));
  }

  private static Chart chartOf(CapacityForecast forecast) {
    CapacityOutlook outlook = forecast.outlook();
    long first = outlook.weeks().get(0).middleS();
    long last =
        Objects.requireNonNullElse(
            outlook.reachS(), outlook.weeks().get(outlook.weeks().size() - 1).middleS());
    Chart.Axis time = Words.timeAxis(last);
    Chart.Series running = new Chart.Series("Running", Chart.Style.LINE);
    long previous = first;
    for (Week week : outlook.weeks()) {
      if (week.middleS() > previous + Week.SECONDS) {
        running.add(Words.timeOn(time, (double) (previous + Week.SECONDS)), Double.NaN);
      }
      previous = week.middleS();
      running.add(Words.timeOn(time, (double) previous), week.runningCores());
    }
    Chart.Series capacity = new Chart.Series("Capacity", Chart.Style.REFERENCE);
    Chart.Series full =
        new Chart.Series(percent(CapacityOutlook.FULL_SHARE) + " of capacity", Chart.Style.DASHED);
    for (double edge : new double[] {(double) first, (double) last}) {
      capacity.add(Words.timeOn(time, edge), (double) forecast.cores());
      full.add(Words.timeOn(time, edge), CapacityOutlook.FULL_SHARE * forecast.cores());
    }
    List<Chart.Series> series = new ArrayList<>(List.of(running, full, capacity));
    Trend trend = outlook.trend();
    if (trend != null) {
      for (int side : new int[] {0, -1, 1}) {
        Chart.Series line =
            new Chart.Series(
                side == 0 ? "Trend" : "Band", side == 0 ? Chart.Style.LINE : Chart.Style.FAINT);
        for (long at = last; at >= first; at -= Week.SECONDS) {
          double cores = trend.at((double) at) + side * trend.marginAt((double) at);
          // A wide band would otherwise flatten the rest.
          line.add(
              Words.timeOn(time, (double) at),
              cores >= 0 && cores <= 1.25 * forecast.cores() ? cores : Double.NaN);
        }
        series.add(line);
      }
    }
    return new Chart(
        "Weekly load and capacity",
        "The mean of the cores that jobs held in each week."
            + (trend == null ? "" : " The grey lines are the trend's 90% confidence band."),
        time,
        Chart.Axis.fromZero("Cores"),
        series,
        false);
  }
}
