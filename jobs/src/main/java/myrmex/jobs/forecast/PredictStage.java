package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import myrmex.core.BadInputException;
import myrmex.etl.schema.CurveTable;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.TallyJob;
import myrmex.jobs.curves.TooShort;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.Setup;
import org.apache.hadoop.fs.Path;

/**
 * Forecasts new curves with a stored model. Points after the time {@code until} count as not yet
 * known.
 */
record PredictStage(Curves curves, Path folder, Outlook.Request request, OptionalLong until)
    implements Stage {
  @Override
  public Summary run(Workspace workspace) throws IOException, InterruptedException {
    Forecaster model = ForecastStage.MODEL.read(folder, "--model", workspace);
    CurveTable table =
        Curves.withMetrics(
            curves.open(workspace), model.setup().metrics(), workspace.nameOf(folder));
    long step = model.encoding().stepSeconds();
    if (table.stepSeconds() != step) {
      throw new BadInputException(
          "%s was trained on steps of %d s, and %s has steps of %d s. %s"
              .formatted(
                  workspace.nameOf(folder),
                  step,
                  workspace.nameOf(curves.ingested()),
                  table.stepSeconds(),
                  table.stepSeconds() < step
                      ? "Run ingest with --step " + step + "s."
                      : "Train a model on series with that step."));
    }
    String metric = model.encoding().inputs().metric();
    Backtest backtest = new Backtest();
    TallyJob job =
        new TallyJob(workspace, "predict", table, curves.kind(), PredictMapper.class)
            .with(
                PredictMapper.ORDER,
                new PredictMapper.Order(model, request, until.orElse(Long.MAX_VALUE)));
    job.run(backtest::take);
    if (backtest.curves() == 0) {
      throw curves.tooShort(
          Setup.FEWEST_POINTS,
          metric,
          until.isPresent() ? " up to --until " + until.getAsLong() : "",
          until.isPresent() ? "Give a later time." : "Ingest more of the log.");
    }
    job.keepTables();

    long points = backtest.curves() * request.horizon();
    Map<String, Object> settings =
        new TreeMap<>(Map.of("horizon", request.horizon(), "level", request.level()));
    until.ifPresent(time -> settings.put("until", time));
    Summary summary =
        curves
            .summary("predict", workspace, List.of(folder))
            .put("metric", metric)
            .put("points", points)
            .put("curves", backtest.curves())
            .put("step_s", step)
            .put("tables", Map.of(Outlook.OF_PREDICT.name(), points))
            .put("settings", settings)
            .show("metric", metric)
            .show("curves", backtest.curves());
    TooShort.report(workspace, summary);
    summary.show(
        "forecasts",
        String.format(
            Locale.ROOT, "%,d, up to %d steps of %d s ahead", points, request.horizon(), step));
    return backtest.report(workspace, summary, request.level());
  }
}
