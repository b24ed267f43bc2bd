package myrmex.jobs.pack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import myrmex.colony.Budget;
import myrmex.colony.estate.EstateTables;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.Packing;
import myrmex.core.CsvOutput;
import myrmex.core.TimeRange;
import myrmex.core.TypedNumber;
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
import myrmex.learning.demand.ForecastEstimator;
import myrmex.learning.demand.Loads;
import myrmex.learning.forecast.features.Features;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import myrmex.report.pack.BacktestResult;
import myrmex.report.pack.RunInfo;
import org.apache.hadoop.fs.Path;

/** Packs each plan of a {@link Backtest}, and replays the true later part on it. */
record BacktestStage(
    PackFiles files,
    Curves curves,
    SearchSettings settings,
    Holdout holdout,
    List<Double> risks,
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
    Demands truth = size.unlimited().demands(backtest.truth());
    RunInfo run =
        new RunInfo(
            files.names(List.of(), workspace),
            files.isSynthetic(workspace),
            settings.seed(),
            settings.used(size, curves, null, null, risks, epochs, holdout.share()));

    List<Backtest.Plan> plans =
        backtest.plans(risks, forecasts(read.table(), backtest, run.synthetic(), workspace));
    List<Backtest.Score> scores = new ArrayList<>();
    for (Backtest.Plan plan : plans) {
      workspace.progress(
          "pack: planning by " + plan.method() + " at risk " + TypedNumber.format(plan.risk()));
      Packing packing = pack(backtest.estimate(plan), size, plans.size());
      long overloaded = truth.overloadedSteps(packing.hostOf(), size.capacity());
      scores.add(backtest.score(plan, packing.hosts(), overloaded));
    }

    PlacementFiles.writeEnded(backtest.window(), workspace);
    try (CsvOutput csv =
        workspace.createCsv(
            "backtest.csv",
            List.of("method", "risk", "hosts", "overloaded_host_steps", "overloaded_share"))) {
      for (Backtest.Score row : scores) {
        csv.row(
            row.method(),
            row.risk(),
            row.hosts(),
            row.overloadedHostSteps(),
            row.overloadedShare());
      }
    }
    return BacktestResult.of(run, backtest, scores);
  }

  /** The forecasters are trained on a table that ends at the cut. */
  private List<ForecastEstimator> forecasts(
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
    List<ForecastEstimator> byMetric = new ArrayList<>();
    for (String metric : table.metrics()) {
      int number = byMetric.size() + 1;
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
      byMetric.add(
          StoredForecast.read(forecast, backtest.window().active(), workspace).estimator());
    }
    return byMetric;
  }

  /**
   * The plans share a budget in time, and each has the whole of one in steps. They run in this
   * process, since a job for each round of each plan would take longer than the search.
   */
  private Packing pack(Loads estimate, HostSize size, int plans)
      throws IOException, InterruptedException {
    Demands demands = size.demands(estimate.cappedAt(size.capacity()));
    Budget budget = settings.budget();
    return settings
        .packerFor(demands)
        .budget(
            budget.isTimed() ? Budget.ofTime(budget.time().dividedBy(plans).plusNanos(1)) : budget)
        .pack(demands);
  }
}
