package myrmex.jobs.pack;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.etl.table.Dataset;
import myrmex.jobs.forecast.Outlook;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/**
 * The output of forecast or predict. Its interval gives the headroom, and a series that it lacks is
 * given its past peak.
 */
final class StoredForecast implements Prediction {
  private record Point(double forecast, double upper) {}

  final String metric;
  private final double deviationsOfUpper;
  private final Map<String, NavigableMap<Long, Point>> bySeries = new HashMap<>();

  /** Only the rows of these series are kept. */
  StoredForecast(Path folder, List<Curve> series, Workspace workspace) throws IOException {
    Outlook.Stored stored = Outlook.Stored.in(folder, workspace);
    String name = workspace.nameOf(folder);
    if (stored.stepSeconds() != series.get(0).stepSeconds()) {
      throw new BadInputException(
          "%s has steps of %d s, and --input of %d s; forecast from that input."
              .formatted(name, stored.stepSeconds(), series.get(0).stepSeconds()));
    }
    JsonNode summary = Summary.stored(folder, workspace.conf());
    metric = summary.path("metric").asText();
    deviationsOfUpper = Prediction.deviations((1 - summary.at("/settings/level").asDouble()) / 2);
    Set<String> names = series.stream().map(Curve::name).collect(Collectors.toSet());
    stored
        .table()
        .scan(
            new Dataset(workspace.conf(), folder),
            row -> {
              if (row.kind().equals(series.get(0).kind()) && names.contains(row.series())) {
                bySeries
                    .computeIfAbsent(row.series(), unused -> new TreeMap<>())
                    .put(row.time(), new Point(row.forecast(), row.upper()));
              }
            });
    if (bySeries.isEmpty()) {
      throw new BadInputException(name + " has no forecast of any series of --input.");
    }
  }

  long firstTime() {
    return bySeries.values().stream().mapToLong(NavigableMap::firstKey).min().orElseThrow();
  }

  long lastTime() {
    return bySeries.values().stream().mapToLong(NavigableMap::lastKey).max().orElseThrow();
  }

  boolean lacks(Curve series) {
    return !bySeries.containsKey(series.name());
  }

  /** Outside a series' forecast, its nearest point holds. */
  @Override
  public double[] of(Curve past, long[] times, double risk) {
    NavigableMap<Long, Point> points = bySeries.get(past.name());
    if (points == null) {
      return PAST_PEAKS.of(past, times, 0);
    }
    double share = Prediction.deviations(risk) / deviationsOfUpper;
    return Arrays.stream(times)
        .mapToObj(
            time ->
                Objects.requireNonNullElse(points.floorEntry(time), points.firstEntry()).getValue())
        .mapToDouble(point -> point.forecast + share * (point.upper - point.forecast))
        .toArray();
  }
}
