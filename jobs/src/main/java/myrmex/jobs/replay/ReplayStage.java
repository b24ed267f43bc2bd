package myrmex.jobs.replay;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.jobs.joblog.LogOptions;
import myrmex.jobs.joblog.LoggedJobs;
import myrmex.jobs.joblog.StoredLog;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.queue.policy.ColonySettings;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.study.ClusterSize;
import myrmex.queue.study.Question;
import myrmex.queue.study.Study;
import myrmex.queue.study.Workload;
import myrmex.queue.usage.Usage;
import myrmex.report.Result;
import myrmex.report.Skipped;
import myrmex.report.replay.ReplayResult;
import myrmex.report.replay.ReplayTables;
import org.apache.hadoop.fs.Path;

/**
 * Replays an ingested job log.
 *
 * @param maySkip whether a log that cannot be replayed gives {@link Skipped}, and not an error
 */
public record ReplayStage(
    Path ingested, TimeRange range, LogOptions options, Question question, boolean maySkip)
    implements Stage {
  /** As a stage of {@code run}. The shipped workflows ask the same. */
  public static ReplayStage ofRun(Path ingested, TimeRange range, LogOptions options, long seed) {
    return new ReplayStage(
        ingested,
        range,
        options,
        new Question(
            List.of(ClusterSize.OWN, ClusterSize.parse("+10%"), ClusterSize.parse("+25%")),
            List.of(),
            true,
            false,
            1,
            null,
            new ColonySettings(seed, ColonySettings.DEFAULT_STEPS, Set.of())),
        true);
  }

  @Override
  public Result run(Workspace workspace) throws IOException, InterruptedException {
    StoredLog log = StoredLog.in(ingested, range, workspace, ReplayResult.COMMAND);
    workspace.progress("replay: reading the jobs");
    Usage usage = Usage.of(log.withoutQueueLoads(), options.cores(), options.anonymise());
    LoggedJobs read = LoggedJobs.of(log, !question.plain());
    if (read.jobs().stream().noneMatch(LoggedJob::counted)) {
      return nothingToReplay(read, workspace);
    }
    Workload workload = Workload.of(read.jobs(), usage.utilisation(), options.cores());
    Study study =
        Study.of(
            question,
            log.format().equals("swf") ? workload.whole() : workload,
            workspace.tasks(),
            line -> workspace.progress("replay: " + line));
    ReplayResult result =
        ReplayResult.of(log.source(ingested, workspace), study, read.incomplete(), usage.names());
    new ReplayTables(study, usage.names(), workspace::createCsv).write(result);
    return result;
  }

  private Skipped nothingToReplay(LoggedJobs read, Workspace workspace) {
    String reason;
    String advice;
    if (read.incomplete() > 0 && !read.hasSubmitTimes()) {
      reason = "the log has no submit times";
      advice = "A replay needs them; for sacct, add Submit to --format.";
    } else if (read.incomplete() > 0 || range.equals(TimeRange.ALL)) {
      reason = "no job has ended with a submit time, a duration and cores";
      advice = "A replay needs all three.";
    } else {
      reason = "no job that has ended was submitted between --since and --until";
      advice = "Choose other times.";
    }
    if (maySkip) {
      return new Skipped(ReplayResult.COMMAND, reason);
    }
    throw new BadInputException("%s: %s. %s".formatted(workspace.nameOf(ingested), reason, advice));
  }
}
