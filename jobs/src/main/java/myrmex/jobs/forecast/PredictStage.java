package myrmex.jobs.forecast;

import java.io.IOException;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.etl.schema.CurveTable;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.TallyJob;
import myrmex.jobs.curves.TooShort;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.evaluation.Backtest;
import myrmex.report.forecast.PredictResult;
import org.apache.hadoop.fs.Path;

/** Forecasts new curves with a stored model, from the end of their time range. */
record PredictStage(Curves curves, Path folder, ForecastRow.Request request) implements Stage {
  @Override
  public PredictResult run(Workspace workspace) throws IOException, InterruptedException {
    Forecaster model = ForecastStage.read(folder, "--model", workspace);
    // The points after --until are read too, as the actual values.
    Curves read =
        new Curves(
            curves.ingested(),
            curves.kind(),
            new TimeRange(curves.range().sinceMicros(), Long.MAX_VALUE));
    CurveTable table =
        Curves.withMetrics(
            read.open(workspace), model.splitter().metrics(), workspace.nameOf(folder));
    requireStep(model.encoding().stepSeconds(), table, workspace);
    Long until = curves.until();
    Backtest backtest = new Backtest();
    PredictPass pass = new PredictPass(model, request, until == null ? Long.MAX_VALUE : until);
    TallyJob.run(workspace, "predict", table, curves.kind(), pass, backtest::take);
    if (backtest.curves() == 0) {
      throw curves.tooShort(
          CurveSplitter.FEWEST_POINTS,
          model.encoding().inputs().metric(),
          until == null ? "" : " up to --until " + until,
          "Ingest more of the log.");
    }
    TallyJob.keepTables(workspace);
    ForecastFiles.writeHorizons(backtest, workspace);
    return PredictResult.of(
        curves.inputs(workspace, folder),
        curves.isSynthetic(workspace),
        model.encoding(),
        backtest,
        TooShort.summarize(workspace),
        new PredictResult.Settings(request.horizon(), request.level(), curves.since(), until));
  }

  private void requireStep(long step, CurveTable table, Workspace workspace) {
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
  }
}
