package myrmex.jobs.pack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.Budget;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.Packing;
import myrmex.core.BadInputException;
import myrmex.core.CsvOutput;
import myrmex.core.Curve;
import myrmex.core.TimeRange;
import myrmex.core.TypedNumber;
import myrmex.etl.schema.CurveTable;
import myrmex.jobs.cluster.ClusterSettings;
import myrmex.jobs.cluster.ClusterStage;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.forecast.ForecastSettings;
import myrmex.jobs.forecast.ForecastStage;
import myrmex.jobs.forecast.Outlook;
import myrmex.jobs.stage.Reports;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.Holdout;
import myrmex.learning.forecast.Setup;

/**
 * Plans from the earlier part of the curves alone, in several ways and at several risks, and
 * replays the true later part.
 */
record BacktestStage(PackSettings settings, Holdout holdout, List<Double> risks, int epochs)
    implements Stage {
  private static final String EARLIER = "earlier";
  private static final double LEVEL = 0.9;

  /** A host-step is overloaded if any metric is over its capacity. */
  record Row(
      String method, double risk, int hosts, long overloadedHostSteps, double overloadedShare) {}

  private record Plan(String method, List<Prediction> byMetric, long[] times, double risk) {}

  @Override
  public Summary run(Workspace workspace) throws IOException, InterruptedException {
    HostSize size = settings.size();
    CurveTable table = size.select(settings.curves().open(workspace));
    List<Curve> curves = KnownLoads.read(settings.curves(), table, workspace);
    KnownLoads whole = new KnownLoads(size, curves);
    long[] times = whole.times();
    int known = holdout.known(times.length);
    if (known < Setup.FEWEST_POINTS
        || known == times.length
        || (times[times.length - 1] - times[known - 1]) / table.stepSeconds()
            > Outlook.Request.LONGEST) {
      throw new BadInputException(
          "--holdout leaves %d of %d steps to plan from. The backtest needs %d, and a later part of 1 to %d steps."
              .formatted(known, times.length, Setup.FEWEST_POINTS, Outlook.Request.LONGEST));
    }
    long now = times[known - 1];
    // Gaps are filled after the cut, so that no later value reaches a plan.
    List<Curve> earlier =
        curves.stream()
            .map(curve -> curve.until(now))
            .filter(
                curve ->
                    IntStream.range(0, size.metrics().size())
                        .allMatch(metric -> curve.select(metric).size() > 0))
            .toList();
    Tomorrow tomorrow = Tomorrow.of(new KnownLoads(size, earlier).curves(), now, whole.lastTime());
    Set<String> planned = tomorrow.pasts().stream().map(Curve::name).collect(Collectors.toSet());
    Demands truth =
        KnownLoads.demandsOf(
            whole.curves().stream().filter(curve -> planned.contains(curve.name())).toList(),
            size.unlimited(),
            tomorrow.times());

    List<Plan> plans =
        plans(
            tomorrow, Arrays.copyOf(times, known), forecasts(table, earlier, tomorrow, workspace));
    List<Row> rows = new ArrayList<>();
    for (Plan plan : plans) {
      rows.add(replay(plan, plans.size(), tomorrow.pasts(), truth, workspace));
    }
    Summary summary =
        settings
            .summary(
                "pack backtest",
                List.of(),
                Map.of("holdout", holdout.share(), "risks", risks, "epochs", epochs),
                workspace)
            .put("series", truth.size())
            .put("series_started_later", curves.size() - earlier.size())
            .put("planned_at", now)
            .put("steps", tomorrow.times().length)
            .put("backtest", rows)
            .remark(
                "basis",
                String.format(
                    Locale.ROOT,
                    "plans for %,d of %,d series from the first %,d steps, replayed on the %,d after them",
                    truth.size(),
                    curves.size(),
                    known,
                    tomorrow.times().length));
    whole.addGapsTo(summary);
    tomorrow.reportEnded(workspace, summary);
    if (earlier.size() < curves.size()) {
      summary.show("left out, as they start later", (long) curves.size() - earlier.size());
    }
    return new Reports(new PackTool().chapters())
        .addOwnTo(list(rows, summary, workspace), workspace);
  }

  /** The forecasters are trained on a table that ends at the cut. */
  private List<Prediction> forecasts(
      CurveTable table, List<Curve> earlier, Tomorrow tomorrow, Workspace workspace)
      throws IOException, InterruptedException {
    boolean synthetic = Summary.saysSynthetic(settings.curves().ingested(), workspace.conf());
    workspace.runStage(
        EARLIER,
        inner -> {
          new CurveTable(inner.tables(), CurveTable.SERIES, table.metrics(), table.stepSeconds())
              .write(earlier);
          return new Summary("pack backtest, earlier part").synthetic(synthetic);
        });
    Curves input = new Curves(workspace.folderOf(EARLIER), "", TimeRange.ALL);
    List<Prediction> byMetric = new ArrayList<>();
    for (String metric : table.metrics()) {
      String number = Integer.toString(byMetric.size() + 1);
      ForecastSettings usual = ForecastSettings.of(metric, epochs, settings.seed());
      workspace.runStage(
          "clusters-" + number,
          new ClusterStage(
              input,
              ClusterSettings.before(
                  metric, null, usual.holdout(), settings.seed(), settings.device())));
      workspace.runStage(
          "forecast-" + number,
          new ForecastStage(
              input,
              new ForecastSettings(
                  metric,
                  usual.design(),
                  null,
                  usual.holdout(),
                  usual.training(),
                  new Outlook.Request(tomorrow.times().length, LEVEL)),
              unused -> workspace.folderOf("clusters-" + number)));
      byMetric.add(
          new StoredForecast(
              workspace.folderOf("forecast-" + number), tomorrow.pasts(), workspace));
    }
    return byMetric;
  }

  /**
   * The two ways that rest on the past alone are also tried at risk 0, where they cut nothing off.
   */
  private List<Plan> plans(Tomorrow tomorrow, long[] pastTimes, List<Prediction> lstm) {
    int metrics = settings.size().metrics().size();
    List<Prediction> peaks = Collections.nCopies(metrics, Prediction.PAST_PEAKS);
    List<Prediction> curves = Collections.nCopies(metrics, Prediction.PAST_CURVES);
    List<Prediction> persistence = Collections.nCopies(metrics, Prediction.PERSISTENCE);
    long[] later = tomorrow.times();
    List<Double> withZero = Stream.concat(risks.stream(), Stream.of(0.0)).toList();
    List<Plan> plans = new ArrayList<>();
    withZero.forEach(
        risk -> plans.add(new Plan("past-peaks", peaks, Arrays.copyOf(later, 1), risk)));
    withZero.forEach(risk -> plans.add(new Plan("past-curves", curves, pastTimes, risk)));
    risks.forEach(risk -> plans.add(new Plan("persistence", persistence, later, risk)));
    risks.forEach(risk -> plans.add(new Plan("lstm", lstm, later, risk)));
    return plans;
  }

  /** The plans share a budget in time, and each has the whole of one in steps. */
  private Row replay(Plan plan, int plans, List<Curve> pasts, Demands truth, Workspace workspace)
      throws IOException, InterruptedException {
    workspace.progress(
        "pack: planning by " + plan.method + " at risk " + TypedNumber.format(plan.risk));
    Demands demands =
        Prediction.demands(plan.byMetric, pasts, settings.size(), plan.times, plan.risk);
    Budget budget = settings.budget();
    Packing packing =
        settings
            .packerFor(demands)
            .budget(
                budget.isTimed()
                    ? Budget.ofTime(budget.time().dividedBy(plans).plusNanos(1))
                    : budget)
            .pack(demands);
    long overloaded = truth.overloadedSteps(packing.hostOf(), settings.size().capacity());
    return new Row(
        plan.method,
        plan.risk,
        packing.hosts(),
        overloaded,
        (double) overloaded / packing.hosts() / truth.times().length);
  }

  private static Summary list(List<Row> rows, Summary summary, Workspace workspace)
      throws IOException {
    summary.show("method", "  risk    hosts  overloaded host-steps");
    try (CsvOutput csv =
        workspace.createCsv(
            "backtest.csv",
            List.of("method", "risk", "hosts", "overloaded_host_steps", "overloaded_share"))) {
      for (Row row : rows) {
        csv.row(row.method, row.risk, row.hosts, row.overloadedHostSteps, row.overloadedShare);
        summary.show(
            "  " + row.method,
            String.format(
                Locale.ROOT,
                "%6s %,8d  %.2f%%",
                TypedNumber.format(row.risk),
                row.hosts,
                100 * row.overloadedShare));
      }
    }
    return summary;
  }
}
