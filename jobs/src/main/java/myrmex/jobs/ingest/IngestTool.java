package myrmex.jobs.ingest;

import java.util.List;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.report.ingest.IngestChapter;
import myrmex.report.ingest.IngestResult;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code myrmex ingest}. */
@Command(
    name = "ingest",
    description = "Reads a trace into Parquet tables, and builds its runs and series.",
    footer = {
      "%nExample:",
      "  myrmex ingest --input clusterdata-2011-2 --out tables",
      "  myrmex ingest --input accounting/20240131 --out tables --append"
    })
public final class IngestTool extends StageTool {
  @Mixin private IngestOptions options;

  @Override
  protected Stage stage(Engine engine) {
    return options.stage();
  }

  @Override
  protected boolean appends() {
    return options.appends();
  }

  @Override
  protected List<Path> inputs() {
    return List.of(options.input());
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(
        new Chapter(
            IngestResult.COMMAND,
            stored ->
                IngestChapter.of(
                    stored.as(IngestResult.class),
                    LoadOverTime.cores(stored.tables()),
                    LoadOverTime.meanCurves(stored.tables()))));
  }
}
