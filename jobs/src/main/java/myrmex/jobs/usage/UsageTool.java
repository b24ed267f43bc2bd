package myrmex.jobs.usage;

import java.util.List;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.Reports;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.TimeRangeOptions;
import myrmex.report.usage.UsageChapter;
import myrmex.report.usage.UsageResult;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code usage} command. */
@Command(
    name = "usage",
    description = "Tells how a batch cluster is used: its load, waits, waste and failing nodes.",
    footer = {"%nExample:", "  myrmex usage --input tables --out usage"})
public final class UsageTool extends StageTool {
  @Option(
      names = "--input",
      required = true,
      paramLabel = "INGESTED",
      description = "A folder that ingest wrote for a Slurm, PBS or SWF log.")
  private Path input;

  @Mixin private UsageOptions options = new UsageOptions();
  @Mixin private TimeRangeOptions times = new TimeRangeOptions();

  @Override
  protected Stage stage(Engine engine) {
    Stage usage = new UsageStage(input, times.range(), options.settings());
    return workspace -> new Reports(chapters()).addOwnTo(usage.run(workspace), workspace);
  }

  @Override
  protected List<Path> inputs() {
    return List.of(input);
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(
        new Chapter(
            UsageResult.COMMAND, stored -> UsageChapter.of(stored.as(UsageResult.class), stored)));
  }
}
