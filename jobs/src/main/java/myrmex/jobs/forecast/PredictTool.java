package myrmex.jobs.forecast;

import java.util.List;
import myrmex.jobs.curves.CurveOptions;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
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
    return input.guarding(
        new PredictStage(input.curves(), model, outlook.request()), PredictResult.COMMAND);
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
