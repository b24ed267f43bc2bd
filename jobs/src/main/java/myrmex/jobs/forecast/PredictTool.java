package myrmex.jobs.forecast;

import java.util.List;
import java.util.OptionalLong;
import myrmex.core.TimeRange;
import myrmex.jobs.curves.CurveOptions;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.report.ForecastChapter;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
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
  @Mixin private OutlookOptions outlook = new OutlookOptions();

  @Override
  protected Stage stage(Engine engine) {
    Curves curves = input.curves();
    // The points after --until are read too, as the actual values.
    long until = curves.range().untilMicros();
    TimeRange read = new TimeRange(curves.range().sinceMicros(), Long.MAX_VALUE);
    return input.guarding(
        new PredictStage(
            new Curves(curves.ingested(), curves.kind(), read),
            model,
            outlook.request(),
            until == Long.MAX_VALUE
                ? OptionalLong.empty()
                : OptionalLong.of(Math.floorDiv(until, 1_000_000))),
        "predict");
  }

  @Override
  protected List<Path> inputs() {
    return List.of(input.curves().ingested(), model);
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(new Chapter("predict", ForecastChapter::ofPredict));
  }
}
