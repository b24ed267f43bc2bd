package myrmex.jobs;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.ingest.IngestOptions;
import myrmex.jobs.schedule.ScheduleOptions;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.TimeRangeOptions;
import myrmex.jobs.usage.UsageOptions;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The {@code run} command. */
@Command(
    name = "run",
    description =
        "The main job: ingest, usage, replay, cluster, forecast and schedule, with a folder for each stage.",
    footer = {"%nExample:", "  myrmex run --input clusterdata-2011-2 --out result"})
public final class RunTool extends StageTool {
  @Mixin private IngestOptions ingest;
  @Mixin private TimeRangeOptions times;
  @Mixin private UsageOptions usage;
  @Mixin private LearningOptions learning;
  @Mixin private ScheduleOptions schedule;

  @Override
  protected Stage stage(Engine engine) throws IOException {
    Stage ingestion = ingest.stage();
    Pipeline pipeline = new Pipeline(usage.settings(), learning, schedule, times.range(), engine);
    return workspace -> pipeline.run("run", Map.of(), ingestion, ingest.input(), workspace);
  }

  @Override
  protected boolean appends() {
    return ingest.appends();
  }

  /** The later stages read the run's own tables, and the search checks its fleet. */
  @Override
  protected boolean checksInputOnResume() {
    return true;
  }

  @Override
  protected List<Path> inputs() {
    return Stream.concat(Stream.of(ingest.input()), schedule.inputs().stream()).toList();
  }
}
