package myrmex.report.forecast;

import static myrmex.queue.forecast.CapacityOutlook.LEAST_WEEKS;
import static myrmex.queue.forecast.CapacityOutlook.RECENT_WEEKS;
import static myrmex.report.Figures.amount;
import static myrmex.report.Figures.percent;

import java.util.Objects;
import myrmex.queue.forecast.CapacityOutlook;
import myrmex.queue.forecast.NearTerm;
import myrmex.queue.forecast.Trend;
import myrmex.report.Words;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The clauses that the console and the page share. */
record CapacityWords(CapacityForecast forecast) {
  String capacity() {
    return Words.count(forecast.cores(), "core")
        + switch (forecast.basis()) {
          case GIVEN -> ", as given";
          case STATED -> ", as the log states";
          case HOSTS, PEAK -> ", inferred from the log (--cores gives the true number)";
        };
  }

  String verdict() {
    CapacityOutlook outlook = forecast.outlook();
    Long earliest = outlook.earliestS();
    return switch (outlook.verdict()) {
      case TOO_SHORT ->
          "the log is too short to tell when capacity runs out: it has %s, and needs %s"
              .formatted(Words.count(outlook.weeks().size(), "whole week"), LEAST_WEEKS);
      case FULL ->
          "the cluster is already full, as it was in %s of the last %s weeks"
              .formatted(outlook.fullWeeks(), LEAST_WEEKS);
      case RUNS_OUT ->
          "capacity is likely to run out around %s (%s)"
              .formatted(
                  day(outlook.likelyS()),
                  outlook.latestS() == null
                      ? "from %s on, and perhaps after %s"
                          .formatted(day(earliest), day(outlook.reachS()))
                      : "between %s and %s".formatted(day(earliest), day(outlook.latestS())));
      case GROWS -> "the load grows, but capacity is likely to last " + untilReach();
      case NO_GROWTH -> "no growth is in sight, and capacity is likely to last " + untilReach();
      case UNCLEAR ->
          "the log is too short to tell when capacity runs out: its %s weeks vary too much to show a trend"
              .formatted(outlook.weeks().size());
    };
  }

  private String untilReach() {
    Long earliest = forecast.outlook().earliestS();
    return "until %s, which is as far as the log can tell%s"
        .formatted(
            day(forecast.outlook().reachS()),
            earliest == null ? "" : "; at worst it runs out around " + day(earliest));
  }

  /** For a log with a whole week. */
  String recentLoad() {
    CapacityOutlook outlook = forecast.outlook();
    int weeks = Math.min(RECENT_WEEKS, outlook.weeks().size());
    return "in the last %s, jobs held %s of the cores%s"
        .formatted(
            weeks == 1 ? "week" : weeks + " weeks",
            percent(outlook.utilisation()),
            Double.isNaN(outlook.waitingCores())
                ? ""
                : ", and on average %s more were waited for"
                    .formatted(amount(outlook.waitingCores())));
  }

  static String of(Trend trend) {
    return "the running cores change by %s a week (%s to %s)"
        .formatted(
            signed(trend.coresPerWeek()),
            signed(trend.coresPerWeek() - trend.perWeekMargin()),
            signed(trend.coresPerWeek() + trend.perWeekMargin()));
  }

  static String of(NearTerm near) {
    if (near.likelyFullS() != null) {
      return "likely to be full at %s, and for %s of the time up to %s"
          .formatted(time(near.likelyFullS()), percent(near.likelyFullShare()), time(near.toS()));
    }
    return "unlikely to be full up to "
        + time(near.toS())
        + (near.maybeFullS() == null ? "" : ", but it may be at " + time(near.maybeFullS()));
  }

  private static String signed(double cores) {
    return (cores < 0 ? "-" : "+") + amount(Math.abs(cores));
  }

  private static String time(long seconds) {
    return Words.time((double) seconds);
  }

  /** A log that counts from its own start has no dates, and keeps its seconds. */
  private static String day(@Nullable Long seconds) {
    String time = time(Objects.requireNonNull(seconds));
    return time.endsWith("UTC") ? StringUtils.substringBefore(time, " ") : time;
  }
}
