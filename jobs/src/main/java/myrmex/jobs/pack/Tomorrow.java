package myrmex.jobs.pack;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import myrmex.colony.packing.Demands;
import myrmex.core.BadInputException;
import myrmex.core.CsvOutput;
import myrmex.core.Curve;
import myrmex.core.TypedNumber;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/** The steps after the last known one, and the series that are expected in them. */
record Tomorrow(long[] times, List<Curve> pasts, List<Curve> ended) {
  private static final long DAY_SECONDS = 86_400;

  /**
   * A series has ended if it has had no point for a day, nor for as long as the plan looks ahead.
   */
  static Tomorrow of(List<Curve> known, long now, long until) {
    long step = known.get(0).stepSeconds();
    Predicate<Curve> alive = curve -> now - curve.lastTime() <= Math.max(DAY_SECONDS, until - now);
    return new Tomorrow(
        LongStream.iterate(now + step, time -> time <= until, time -> time + step).toArray(),
        known.stream().filter(alive).toList(),
        known.stream().filter(alive.negate()).toList());
  }

  void reportEnded(Workspace workspace, Summary summary) throws IOException {
    summary.put("series_ended", ended.size());
    if (!ended.isEmpty()) {
      try (CsvOutput csv = workspace.createCsv("ended.csv", List.of("series", "last_time"))) {
        ended.forEach(curve -> csv.row(curve.name(), curve.lastTime()));
      }
      summary.remark(
          "ended",
          ended.size()
              + " series, which ended.csv names, had no point for over a day and got no place");
    }
  }

  /**
   * What {@code --forecast} expects, which it describes in the summary. A metric without a forecast
   * is taken at its past peak.
   */
  static Demands forecast(
      KnownLoads known,
      HostSize size,
      List<Path> folders,
      double risk,
      Workspace workspace,
      Summary summary)
      throws IOException {
    Map<String, StoredForecast> byMetric = new TreeMap<>();
    for (Path folder : folders) {
      StoredForecast forecast = new StoredForecast(folder, known.curves(), workspace);
      if (!size.metrics().contains(forecast.metric)
          || byMetric.put(forecast.metric, forecast) != null) {
        throw new BadInputException(
            "%s forecasts %s; each --forecast must be of another one of --metrics."
                .formatted(workspace.nameOf(folder), BadInputException.quote(forecast.metric)));
      }
      if (forecast.lastTime() <= known.lastTime()) {
        throw new BadInputException(
            workspace.nameOf(folder)
                + " ends before --input does; run predict on that input, without --until.");
      }
      if (forecast.firstTime() > known.lastTime() + known.curves().get(0).stepSeconds()) {
        throw new BadInputException(
            workspace.nameOf(folder)
                + " starts later than right after --input; give the input that it was made from.");
      }
    }
    Tomorrow tomorrow =
        of(
            known.curves(),
            known.lastTime(),
            byMetric.values().stream().mapToLong(StoredForecast::lastTime).min().orElseThrow());
    List<String> flat =
        size.metrics().stream().filter(metric -> !byMetric.containsKey(metric)).toList();
    long lacking =
        tomorrow.pasts.stream()
            .filter(past -> byMetric.values().stream().anyMatch(forecast -> forecast.lacks(past)))
            .count();
    summary
        .remark(
            "basis",
            "the forecast up to %d s ahead, with a risk of %s for each series and step"
                .formatted(
                    tomorrow.times[tomorrow.times.length - 1] - known.lastTime(),
                    TypedNumber.format(risk)))
        .put("metrics_at_past_peak", flat)
        .put("series_at_past_peak", lacking);
    if (!flat.isEmpty() || lacking > 0) {
      summary.remark(
          "unforecast",
          "the past peak stands in for "
              + Stream.concat(
                      flat.stream(),
                      Stream.of(lacking + " series without a forecast")
                          .filter(unused -> lacking > 0))
                  .collect(Collectors.joining(" and ")));
    }
    tomorrow.reportEnded(workspace, summary);
    Prediction peak = (past, times, unused) -> Prediction.PAST_PEAKS.of(past, times, 0);
    return tomorrow.fitting(
        size.metrics().stream()
            .map(metric -> byMetric.containsKey(metric) ? byMetric.get(metric) : peak)
            .toList(),
        size,
        risk,
        summary);
  }

  /**
   * Refuses a series that fits no host even without headroom. Headroom ends at a whole host, which
   * is counted.
   */
  private Demands fitting(List<Prediction> byMetric, HostSize size, double risk, Summary summary) {
    Demands plain = Prediction.demands(byMetric, pasts, size.unlimited(), times, 0.5);
    Demands unused = size.demands(plain.series(), times, plain.values());
    Demands capped = Prediction.demands(byMetric, pasts, size, times, risk);
    List<double[]> wanted =
        Prediction.demands(byMetric, pasts, size.unlimited(), times, risk).values();
    long cut =
        IntStream.range(0, wanted.size())
            .filter(one -> !Arrays.equals(wanted.get(one), capped.values().get(one)))
            .count();
    summary.put("series_with_less_headroom", cut);
    if (cut > 0) {
      summary.remark("headroom", "that of " + cut + " series is cut off at a whole host");
    }
    return capped;
  }
}
