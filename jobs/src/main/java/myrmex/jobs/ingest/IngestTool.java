package myrmex.jobs.ingest;

import java.util.List;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code myrmex ingest}. */
@Command(
    name = "ingest",
    description = "Reads a trace into Parquet tables, and builds task_runs from its events.",
    footer = {
      "%nExample:",
      "  myrmex ingest --format google-2011 --input clusterdata-2011-2 --out tables"
    })
public final class IngestTool extends StageTool {
  @Mixin private IngestOptions options;

  @Override
  protected Stage stage(Engine engine) {
    return options.stage();
  }

  @Override
  protected List<Path> inputs() {
    return List.of(options.input());
  }
}
