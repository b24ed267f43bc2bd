package myrmex.jobs.generate;

import java.util.List;
import myrmex.etl.ingest.TraceFormat;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.SeedOption;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.report.generate.GenerateResult;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code myrmex generate}. */
@Command(
    name = "generate",
    description = "Writes a seeded synthetic trace in a format's own layout.",
    footer = {
      "%nExample:",
      "  myrmex generate --format google-2011 --rows 1000000 --seed 7 --out trace"
    })
public final class GenerateTool extends StageTool {
  @Option(
      names = "--format",
      required = true,
      paramLabel = "F",
      description = "The format to write: ${COMPLETION-CANDIDATES}.")
  private TraceFormat format;

  @Option(
      names = "--rows",
      paramLabel = "N",
      description =
          "The exact number of usage rows, job runs or samples. Default: ${DEFAULT-VALUE}.")
  private long rows = GenerateStage.DEFAULT_ROWS;

  @Mixin private SeedOption seed;

  @Override
  protected Stage stage(Engine engine) {
    return new GenerateStage(format, rows, seed.seed());
  }

  @Override
  protected List<Path> inputs() {
    return List.of();
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(
        new Chapter(GenerateResult.COMMAND, stored -> stored.as(GenerateResult.class).chapter()));
  }
}
