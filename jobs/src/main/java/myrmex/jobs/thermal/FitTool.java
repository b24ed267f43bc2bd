package myrmex.jobs.thermal;

import java.util.List;
import myrmex.core.BadInputException;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.SeedOption;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.TimeRangeOptions;
import myrmex.report.thermal.FitResult;
import myrmex.report.thermal.ThermalChapter;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code thermal fit} command. */
@Command(
    name = "fit",
    description =
        "Learns each server's power and CPU temperature from its load and inlet temperature.",
    footer = {"%nExample:", "  myrmex thermal fit --input telemetry --out room"})
public final class FitTool extends StageTool {
  @Option(
      names = "--input",
      required = true,
      paramLabel = "INGESTED",
      description =
          "A folder that ingest wrote, with series of cpu_pct, inlet_temp_c, power_w and cpu_temp_c.")
  private Path input;

  @Mixin private TimeRangeOptions times = new TimeRangeOptions();

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Steps of the optimiser. Default: ${DEFAULT-VALUE}.")
  private int steps = 3000;

  @Mixin private SeedOption seed = new SeedOption();

  @Override
  protected Stage stage(Engine engine) {
    BadInputException.requireWithin("--steps", steps, 1, 1_000_000);
    return new FitStage(input, times.range(), steps, seed.seed());
  }

  @Override
  protected List<Path> inputs() {
    return List.of(input);
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(
        new Chapter(FitResult.COMMAND, stored -> ThermalChapter.ofFit(stored.as(FitResult.class))));
  }
}
