package myrmex.jobs.generate;

import java.util.List;
import myrmex.etl.ingest.TraceFormat;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.report.Section;
import myrmex.report.Words;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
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

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "The same seed and rows give the same files. Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Override
  protected Stage stage(Engine engine) {
    return new GenerateStage(format, rows, seed);
  }

  @Override
  protected List<Path> inputs() {
    return List.of();
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(
        new Chapter(
            "generate",
            result ->
                new Section("The synthetic log")
                    .say(
                        "Myrmex made up %s of %s. No figure that comes from it describes a real system.",
                        Words.count(result.at("/rows").asLong(), "row"),
                        result.at("/settings/format").asText())));
  }
}
