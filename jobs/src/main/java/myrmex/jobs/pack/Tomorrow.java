package myrmex.jobs.pack;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import myrmex.colony.packing.Demands;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.core.TypedNumber;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/** The steps after the last known one, and the series that are expected in them. */
record Tomorrow(long[] times, List<Curve> pasts) {
  /** A series that has had no point for as long as the plan looks ahead is taken to have ended. */
  static Tomorrow of(List<Curve> known, long now, long until) {
    long step = known.get(0).stepSeconds();
    return new Tomorrow(
        LongStream.iterate(now + step, time -> time <= until, time -> time + step).toArray(),
        known.stream().filter(curve -> now - curve.lastTime() < until - now).toList());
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
    int ended = known.curves().size() - tomorrow.pasts.size();
    summary
        .remark(
            "basis",
            "the forecast of the next %d steps, with a risk of %s for each series and step"
                .formatted(tomorrow.times.length, TypedNumber.format(risk)))
        .put("metrics_at_past_peak", flat)
        .put("series_at_past_peak", lacking)
        .put("series_ended", ended);
    if (!flat.isEmpty() || lacking > 0) {
      summary.show(
          "at their past peaks",
          Stream.concat(
                  flat.stream(),
                  Stream.of(lacking + " series without a forecast").filter(unused -> lacking > 0))
              .collect(Collectors.joining(", ")));
    }
    if (ended > 0) {
      summary.show("ended, and not placed", ended);
    }
    Prediction peak = (past, times, unused) -> Prediction.PAST_PEAKS.of(past, times, 0);
    return Prediction.demands(
        size.metrics().stream()
            .map(metric -> byMetric.containsKey(metric) ? byMetric.get(metric) : peak)
            .toList(),
        tomorrow.pasts,
        size,
        tomorrow.times,
        risk);
  }
}
