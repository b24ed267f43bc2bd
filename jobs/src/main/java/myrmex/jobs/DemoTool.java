package myrmex.jobs;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import myrmex.core.TimeRange;
import myrmex.etl.ingest.TraceFormat;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.generate.GenerateStage;
import myrmex.jobs.ingest.IngestStage;
import myrmex.jobs.joblog.LogOptions;
import myrmex.jobs.schedule.ScheduleOptions;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.report.Result;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The {@code demo} command. */
@Command(
    name = "demo",
    description =
        "Generates a synthetic Google trace and runs the main job on it, into myrmex-demo.",
    defaultValueProvider = DemoTool.Defaults.class,
    footer = {"%nExample:", "  myrmex demo --out /tmp/demo"})
public final class DemoTool extends StageTool {
  private static final String GENERATE = "generate";

  @Mixin private LearningOptions learning;
  @Mixin private ScheduleOptions schedule;

  @Override
  protected Stage stage(Engine engine) throws IOException {
    Pipeline pipeline = new Pipeline(LogOptions.DEFAULT, learning, schedule, TimeRange.ALL, engine);
    TraceFormat format = TraceFormat.GOOGLE_2011;
    Stage generate = new GenerateStage(format, GenerateStage.DEFAULT_ROWS, schedule.seed());
    return workspace -> {
      Result generated = workspace.runStage(GENERATE, generate);
      Path trace = workspace.folderOf(GENERATE);
      return pipeline.run(
          "demo", Map.of(GENERATE, generated), new IngestStage(format, trace), trace, workspace);
    };
  }

  @Override
  protected List<Path> inputs() {
    return schedule.inputs();
  }

  static final class Defaults implements IDefaultValueProvider {
    private static final Map<String, String> DEFAULTS =
        Map.of("--out", "myrmex-demo", "--epochs", "2");

    @Override
    public @Nullable String defaultValue(ArgSpec argument) {
      return argument instanceof OptionSpec option ? DEFAULTS.get(option.longestName()) : null;
    }
  }
}
