package myrmex.jobs.pack;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.etl.table.Dataset;
import myrmex.jobs.forecast.ForecastRow;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.demand.ExpectedLoads;
import myrmex.learning.demand.ForecastEstimator;
import myrmex.learning.demand.KnownLoads;
import org.apache.hadoop.fs.Path;

/** The output folder of forecast or predict. */
record StoredForecast(String metric, ForecastEstimator estimator) {

  /** Keeps only the rows of these series. */
  static StoredForecast read(Path folder, List<Curve> series, Workspace workspace)
      throws IOException {
    ForecastRow.Stored stored = ForecastRow.Stored.in(folder, workspace);
    String name = workspace.nameOf(folder);
    if (stored.stepSeconds() != series.get(0).stepSeconds()) {
      throw new BadInputException(
          "%s has steps of %d s, and --input of %d s; forecast from that input."
              .formatted(name, stored.stepSeconds(), series.get(0).stepSeconds()));
    }

    ForecastEstimator estimator = new ForecastEstimator(stored.level());
    Set<String> names = series.stream().map(Curve::name).collect(Collectors.toSet());
    stored
        .table()
        .scan(
            new Dataset(workspace.conf(), folder),
            row -> {
              if (row.kind().equals(series.get(0).kind()) && names.contains(row.series())) {
                estimator.add(row.series(), row.time(), row.forecast(), row.upper(), row.lstm());
              }
            });
    if (estimator.isEmpty()) {
      throw new BadInputException(name + " has no forecast of any series of --input.");
    }
    return new StoredForecast(stored.metric(), estimator);
  }

  /** The folders of {@code --forecast}. Each must be of another metric, and continue the curves. */
  static ExpectedLoads readAll(List<Path> folders, KnownLoads known, Workspace workspace)
      throws IOException {
    Map<String, ForecastEstimator> byMetric = new TreeMap<>();
    for (Path folder : folders) {
      StoredForecast forecast = read(folder, known.curves(), workspace);
      String name = workspace.nameOf(folder);
      if (!known.metrics().contains(forecast.metric)
          || byMetric.put(forecast.metric, forecast.estimator) != null) {
        throw new BadInputException(
            "%s forecasts %s; each --forecast must be of another one of --metrics."
                .formatted(name, BadInputException.quote(forecast.metric)));
      }
      if (forecast.estimator.lastTime() <= known.lastTime()) {
        throw new BadInputException(
            name + " ends before --input does; run predict on that input, without --until.");
      }
      if (forecast.estimator.firstTime() > known.lastTime() + known.curves().get(0).stepSeconds()) {
        throw new BadInputException(
            name + " starts later than right after --input; give the input that it was made from.");
      }
    }
    return ExpectedLoads.of(known, byMetric);
  }
}
