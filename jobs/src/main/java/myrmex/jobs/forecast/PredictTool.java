package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.List;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.etl.schema.CurveTable;
import myrmex.jobs.curves.CurveOptions;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.TallyJob;
import myrmex.jobs.curves.TooShort;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.evaluation.Backtest;
import myrmex.report.forecast.ForecastChapter;
import myrmex.report.forecast.PredictResult;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code predict} command. */
@Command(
    name = "predict",
    description = "Forecasts curves several steps ahead with a stored model, with intervals.",
    footer = {
      "%nExample:",
      "  myrmex predict --model model --input tables --horizon 12 --out next-hour"
    })
public final class PredictTool extends StageTool {
  @Option(
      names = "--model",
      required = true,
      paramLabel = "DIR",
      description = "The output of forecast.")
  private Path model;

  @Mixin private CurveOptions input;
  @Mixin private HorizonOptions outlook = new HorizonOptions();

  @Override
  protected Stage stage(Engine engine) {
    Curves curves = input.curves();
    ForecastRow.Request request = outlook.request();
    return input.guarding(workspace -> predict(curves, request, workspace), PredictResult.COMMAND);
  }

  /** Forecasts from the end of the curves' time range. */
  private PredictResult predict(Curves curves, ForecastRow.Request request, Workspace workspace)
      throws IOException, InterruptedException {
    Forecaster forecaster = ForecastStage.MODEL.read(model, "--model", workspace);
    // The points after --until are read too, as the actual values.
    Curves read =
        new Curves(
            curves.ingested(),
            curves.kind(),
            new TimeRange(curves.range().sinceMicros(), Long.MAX_VALUE));
    CurveTable table =
        Curves.withMetrics(
            read.open(workspace), forecaster.splitter().metrics(), workspace.nameOf(model));
    requireStep(forecaster.encoding().stepSeconds(), table, curves.ingested(), workspace);
    Long until = curves.until();
    Backtest backtest = new Backtest();
    PredictPass pass = new PredictPass(forecaster, request, until == null ? Long.MAX_VALUE : until);
    TallyJob.run(workspace, "predict", table, curves.kind(), pass, backtest::take);
    if (backtest.curves() == 0) {
      throw curves.tooShort(
          CurveSplitter.FEWEST_POINTS,
          forecaster.encoding().inputs().metric(),
          until == null ? "" : " up to --until " + until,
          "Ingest more of the log.");
    }
    TallyJob.keepTables(workspace);
    ForecastFiles.writeHorizons(backtest, workspace);
    return PredictResult.of(
        curves.inputs(workspace, model),
        curves.isSynthetic(workspace),
        forecaster.encoding(),
        backtest,
        TooShort.summarize(workspace),
        new PredictResult.Settings(request.horizon(), request.level(), curves.since(), until));
  }

  private void requireStep(long step, CurveTable table, Path input, Workspace workspace) {
    if (table.stepSeconds() != step) {
      throw new BadInputException(
          "%s was trained on steps of %d s, and %s has steps of %d s. %s"
              .formatted(
                  workspace.nameOf(model),
                  step,
                  workspace.nameOf(input),
                  table.stepSeconds(),
                  table.stepSeconds() < step
                      ? "Run ingest with --step " + step + "s."
                      : "Train a model on series with that step."));
    }
  }

  @Override
  protected List<Path> inputs() {
    return List.of(input.curves().ingested(), model);
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(
        new Chapter(
            PredictResult.COMMAND, stored -> ForecastChapter.of(stored.as(PredictResult.class))));
  }
}
