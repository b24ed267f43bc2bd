package myrmex.jobs.schedule;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import myrmex.colony.batch.LoadForecast;
import myrmex.colony.batch.NamedFleet;
import myrmex.etl.table.Dataset;
import myrmex.jobs.forecast.ForecastRow;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/** Reads a fleet's background load from the output of forecast or predict. */
final class ForecastLoads {
  /** Which column of the forecast is planned with. */
  enum Basis {
    DEFAULT,
    LSTM,
    PERSISTENCE,
    UPPER;

    private double of(ForecastRow row) {
      return switch (this) {
        case DEFAULT -> row.forecast();
        case LSTM -> row.lstm();
        case PERSISTENCE -> row.persistence();
        case UPPER -> row.upper();
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The part of their summaries that both commands share. */
  private record Measured(String metric) {}

  private ForecastLoads() {}

  static LoadForecast read(Workspace workspace, Path folder, Basis basis, NamedFleet fleet)
      throws IOException {
    ForecastRow.Stored stored = ForecastRow.Stored.in(folder, workspace);
    Map<String, List<LoadForecast.Step>> stepsOfSeries = new HashMap<>();
    fleet
        .fleet()
        .backgrounds()
        .values()
        .forEach(background -> stepsOfSeries.put(background.series(), new ArrayList<>()));
    stored
        .table()
        .scan(
            new Dataset(workspace.conf(), folder),
            row -> {
              List<LoadForecast.Step> steps = stepsOfSeries.get(row.series());
              if (steps != null) {
                steps.add(
                    new LoadForecast.Step(
                        row.kind(), row.time(), basis.of(row), row.persistence()));
              }
            });
    String metric =
        Summaries.in(folder, workspace.conf()).orElseThrow().as(Measured.class).metric();
    return LoadForecast.of(
        fleet,
        new LoadForecast.Source(
            workspace.nameOf(folder), basis.toString(), metric, stored.stepSeconds()),
        stepsOfSeries);
  }
}
