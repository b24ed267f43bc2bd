package myrmex.jobs.grid;

import java.io.IOException;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.grid.workload.JobLog;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.StoredTables;
import myrmex.jobs.stage.Workspace;
import myrmex.report.grid.JobSource;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that takes a study's jobs from a log. */
final class JobOptions {
  @Option(
      names = "--jobs",
      paramLabel = "INGESTED",
      description = "A folder that ingest wrote, with job_runs. Default: synthetic jobs.")
  private @Nullable Path folder;

  record Jobs(JobLog log, JobSource source) {}

  boolean isGiven() {
    return folder != null;
  }

  Stream<Path> inputs() {
    return Stream.ofNullable(folder);
  }

  /** {@code madeUp} names what the study adds to each job. */
  Jobs read(String madeUp, TimeRange range, Workspace workspace) throws IOException {
    if (folder == null) {
      return new Jobs(JobLog.SYNTHETIC, JobSource.generated(madeUp));
    }
    StoredTables.requireJobRuns(workspace, folder);
    JobLog.Builder runs = new JobLog.Builder();
    JobRuns.read(new Dataset(workspace.conf(), folder, range), runs::add);
    JobLog log = runs.build();
    if (log.logged().isEmpty()) {
      throw new BadInputException(
          workspace.nameOf(folder)
              + " has no run with a time, a duration and cores"
              + (range.equals(TimeRange.ALL)
                  ? "; --jobs needs some."
                  : " between --since and --until; widen them."));
    }
    return new Jobs(
        log,
        JobSource.logged(
            log, runs.offered(), Summaries.saySynthetic(folder, workspace.conf()), madeUp));
  }
}
