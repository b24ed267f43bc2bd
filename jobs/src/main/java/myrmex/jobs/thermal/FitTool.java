package myrmex.jobs.thermal;

import java.util.List;
import myrmex.core.BadInputException;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.report.ThermalChapter;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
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

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Steps of the optimiser. Default: ${DEFAULT-VALUE}.")
  private int steps = 3000;

  @Option(names = "--seed", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Override
  protected Stage stage(Engine engine) {
    BadInputException.requireWithin("--steps", steps, 1, 1_000_000);
    return new FitStage(input, steps, seed);
  }

  @Override
  protected List<Path> inputs() {
    return List.of(input);
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(new Chapter("thermal fit", ThermalChapter::ofFit));
  }
}
