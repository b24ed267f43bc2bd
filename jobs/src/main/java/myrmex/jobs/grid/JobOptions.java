package myrmex.jobs.grid;

import java.io.IOException;
import java.util.Comparator;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.grid.demand.Job;
import myrmex.grid.demand.JobLog;
import myrmex.jobs.stage.StoredTables;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that takes a study's jobs from a log. */
final class JobOptions {
  /** Of a longer log, the latest are kept. */
  private static final int MOST_JOBS = 200_000;

  private static final Comparator<Job> IN_ORDER =
      Comparator.comparingDouble(Job::submit)
          .thenComparingDouble(Job::duration)
          .thenComparingLong(Job::cores);

  @Option(
      names = "--jobs",
      paramLabel = "INGESTED",
      description = "A folder that ingest wrote, with job_runs. Default: synthetic jobs.")
  private @Nullable Path folder;

  Stream<@Nullable Path> inputs() {
    return Stream.ofNullable(folder);
  }

  /**
   * The summary is marked as synthetic in any case.
   *
   * @param added what the study makes up for each job
   */
  JobLog read(String added, Workspace workspace, Summary summary) throws IOException {
    summary.put("synthetic", true);
    if (folder == null) {
      summary.remark("data", "the jobs are synthetic, as are their " + added);
      return JobLog.SYNTHETIC;
    }
    StoredTables.requireJobRuns(workspace, folder);
    PriorityQueue<Job> latest = new PriorityQueue<>(IN_ORDER);
    JobRuns.read(
        new Dataset(workspace.conf(), folder),
        run -> {
          double submit = Double.isNaN(run.submitS()) ? run.startS() : run.submitS();
          if (!Double.isNaN(submit) && run.durationS() > 0 && run.cores() > 0) {
            latest.add(new Job(submit, run.durationS(), run.cores()));
          }
          if (latest.size() > MOST_JOBS) {
            latest.remove();
          }
        });
    if (latest.isEmpty()) {
      throw new BadInputException(
          workspace.nameOf(folder)
              + " has no run with a time, a duration and cores; --jobs needs some.");
    }
    summary
        .put("logged_jobs", latest.size())
        .remark(
            "data",
            String.format(
                Locale.ROOT,
                "the jobs come from %,d of the %slog's %,d runs; their %s are synthetic",
                latest.size(),
                Summary.saysSynthetic(folder, workspace.conf()) ? "synthetic " : "",
                new Dataset(workspace.conf(), folder).rows(JobRuns.NAME),
                added));
    return new JobLog(latest.stream().sorted(IN_ORDER).toList());
  }
}
