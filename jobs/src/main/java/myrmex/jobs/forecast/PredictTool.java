package myrmex.jobs.forecast;

import java.time.DateTimeException;
import java.util.List;
import java.util.OptionalLong;
import myrmex.core.BadInputException;
import myrmex.core.TypedTime;
import myrmex.jobs.curves.CurveOptions;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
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

  @Option(
      names = "--until",
      paramLabel = "TIME",
      description =
          "Forecast from this time, as if later points were unknown: seconds as in the table, or a date and time.")
  private @Nullable String until;

  @Override
  protected Stage stage(Engine engine) {
    Curves curves = input.curves();
    return input.guarding(
        new PredictStage(curves, model, outlook.request(), untilSeconds()), "predict");
  }

  private OptionalLong untilSeconds() {
    if (until == null) {
      return OptionalLong.empty();
    }
    try {
      return OptionalLong.of(
          Math.floorDiv(TypedTime.micros(until.strip(), TypedTime.Style.AUTO), 1_000_000));
    } catch (DateTimeException e) {
      throw new BadInputException(
          "--until is %s; give seconds as in the table, or a time such as 2024-01-31T18:00."
              .formatted(BadInputException.quote(until)),
          e);
    }
  }

  @Override
  protected List<Path> inputs() {
    return List.of(input.curves().ingested(), model);
  }
}
