package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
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
import myrmex.learning.forecast.DirectForecaster;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.evaluation.Backtest;
import myrmex.learning.forecast.features.Peers;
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
  /** About so many points are enough for a backtest, which should not outlast the forecast. */
  private static final double BACKTEST_POINTS = 30_000;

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
    String name = workspace.nameOf(model);
    // The points after --until are read too, as the actual values.
    Curves read =
        new Curves(
                curves.ingested(),
                curves.kind(),
                new TimeRange(curves.range().sinceMicros(), Long.MAX_VALUE))
            .orCluster(workspace);
    CurveTable all = read.open(workspace);
    requireStep(forecaster, name, all, workspace.nameOf(curves.ingested()));
    CurveTable table = ProjectedLoad.tableFor(forecaster.splitter(), all, read, name, workspace);
    Long until = curves.until();
    long last = Objects.requireNonNullElse(until, Long.MAX_VALUE);
    Peers peers = forecaster.encoding().inputs().peers() ? new Peers() : null;
    if (peers != null) {
      PredictPass.OfPeers ofPeers = new PredictPass.OfPeers(forecaster.splitter(), last);
      TallyJob.run(workspace, "predict, peers", table, read.kind(), ofPeers, peers::take);
    }
    Backtest backtest = new Backtest();
    double tested =
        forecaster instanceof DirectForecaster
            ? Math.min(1, BACKTEST_POINTS / (double) table.rows())
            : 1;
    PredictPass pass = new PredictPass(forecaster, peers, request, last, tested);
    TallyJob.run(workspace, "predict", table, read.kind(), pass, backtest::take);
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
        forecaster,
        backtest,
        TooShort.summarize(workspace),
        new PredictResult.Settings(request.horizon(), request.level(), curves.since(), until));
  }

  /** Refuses a table whose step is not the model's. */
  static void requireStep(Forecaster model, String modelName, CurveTable table, String tableName) {
    long step = model.encoding().stepSeconds();
    if (table.stepSeconds() != step) {
      throw new BadInputException(
          "%s was trained on steps of %d s, and %s has steps of %d s. %s"
              .formatted(
                  modelName,
                  step,
                  tableName,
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
