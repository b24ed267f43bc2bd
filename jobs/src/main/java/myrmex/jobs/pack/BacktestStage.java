package myrmex.jobs.pack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import myrmex.colony.estate.EstateTables;
import myrmex.core.CsvOutput;
import myrmex.core.TimeRange;
import myrmex.etl.schema.CurveTable;
import myrmex.jobs.cluster.ClusterSettings;
import myrmex.jobs.cluster.ClusterStage;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.forecast.ClusterSource;
import myrmex.jobs.forecast.ForecastSettings;
import myrmex.jobs.forecast.ForecastStage;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.Holdout;
import myrmex.learning.demand.Backtest;
import myrmex.learning.demand.ExpectedLoads;
import myrmex.learning.forecast.features.Features;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import myrmex.report.pack.BacktestResult;
import myrmex.report.pack.RunInfo;
import org.apache.hadoop.fs.Path;

/** Cuts the curves, trains forecasters on the earlier part, and scores {@link BacktestPlans}. */
record BacktestStage(
    PackFiles files,
    Curves curves,
    SearchSettings settings,
    Holdout holdout,
    List<Double> overloads,
    int epochs)
    implements Stage {
  private static final String EARLIER = "earlier";

  /** The summary of the table that ends at the cut. */
  private record EarlierPart(String command, boolean synthetic) implements Result {
    @Override
    public void describe(ConsoleTable table) {
      table.synthetic(synthetic);
    }
  }

  @Override
  public BacktestResult run(Workspace workspace) throws IOException, InterruptedException {
    EstateTables tables = files.read(workspace);
    HostSize size = new HostSize(tables.metrics(), tables.largest());
    PackCurves read = PackCurves.read(curves, size.metrics(), workspace);
    Backtest backtest = Backtest.of(read.measured(), read.withoutGaps(), holdout, Features.LONGEST);
    read.requireSize(backtest.window());
    RunInfo run =
        new RunInfo(
            files.names(List.of(), workspace),
            files.isSynthetic(workspace),
            settings.seed(),
            settings.used(size, curves, null, null, overloads, epochs, holdout.share()));

    ExpectedLoads forecasts = forecasts(read.table(), backtest, run.synthetic(), workspace);
    List<Backtest.Score> scores =
        new BacktestPlans(backtest, size, settings, overloads, workspace).scores(forecasts);

    PlacementFiles.writeEnded(backtest.window(), workspace);
    try (CsvOutput csv =
        workspace.createCsv(
            "backtest.csv",
            List.of(
                "method",
                "risk",
                "hosts",
                "overloaded_host_steps",
                "overloaded_share",
                "expected_overload"))) {
      for (Backtest.Score row : scores) {
        csv.row(
            row.method(),
            row.risk(),
            row.hosts(),
            row.overloadedHostSteps(),
            row.overloadedShare(),
            row.expectedOverload() == null ? "" : PlacementFiles.estimate(row.expectedOverload()));
      }
    }
    return BacktestResult.of(run, backtest, scores);
  }

  /** The forecasters are trained on a table that ends at the cut. */
  private ExpectedLoads forecasts(
      CurveTable table, Backtest backtest, boolean synthetic, Workspace workspace)
      throws IOException, InterruptedException {
    workspace.runStage(
        EARLIER,
        inner -> {
          new CurveTable(inner.tables(), CurveTable.SERIES, table.metrics(), table.stepSeconds())
              .write(backtest.earlier());
          return new EarlierPart("pack backtest, earlier part", synthetic);
        });
    Curves input = new Curves(workspace.folderOf(EARLIER), "", TimeRange.ALL);
    List<Path> folders = new ArrayList<>();
    for (String metric : table.metrics()) {
      int number = folders.size() + 1;
      ForecastSettings usual =
          ForecastSettings.of(metric, epochs, settings.seed())
              .withHorizon(backtest.window().times().length);
      ClusterSettings clustering =
          ClusterSettings.forForecast(
              metric, null, usual.holdout(), settings.seed(), settings.device());
      Path clusters = workspace.folderOf("clusters-" + number);
      Path forecast = workspace.folderOf("forecast-" + number);
      workspace.runStage(clusters.getName(), new ClusterStage(input, clustering));
      workspace.runStage(
          forecast.getName(), new ForecastStage(input, usual, new ClusterSource.Stored(clusters)));
      folders.add(forecast);
    }
    return StoredForecasts.read(folders, backtest.known(), workspace).ahead();
  }
}
