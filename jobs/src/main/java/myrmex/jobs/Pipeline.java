package myrmex.jobs;

import java.io.IOException;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.schedule.ScheduleOptions;
import myrmex.jobs.schedule.ScheduleOptions.TraceScheduling;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/** The stages of the main job, in order. */
final class Pipeline {
  private static final String INGEST = "ingest";
  private static final String SCHEDULE = "schedule";

  private final TraceScheduling scheduling;
  private final long seed;

  /** Checks every stage's options, so that a slip in a late one does not waste an early one. */
  Pipeline(ScheduleOptions schedule, Engine engine) throws IOException {
    this.scheduling = schedule.forTraces(engine);
    this.seed = schedule.seed();
  }

  /** Runs the stages, and adds each one's summary to {@code summary}. */
  Summary run(Workspace workspace, Stage ingest, Path trace, Summary summary)
      throws IOException, InterruptedException {
    Summary ingested = workspace.runStage(INGEST, ingest);
    summary.put("seed", seed).copy("inputs", ingested).addStage(INGEST, ingested);
    Stage schedule = scheduling.of(workspace.folderOf(INGEST), trace);
    return summary.addStage(SCHEDULE, workspace.runStage(SCHEDULE, schedule));
  }
}
