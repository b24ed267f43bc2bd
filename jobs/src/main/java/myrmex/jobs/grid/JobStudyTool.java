package myrmex.jobs.grid;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.grid.study.Setting;
import myrmex.grid.workload.JobLog;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.StoredTables;
import myrmex.jobs.stage.TimeRangeOptions;
import myrmex.jobs.stage.Workspace;
import myrmex.report.ResultFiles;
import myrmex.report.Section;
import myrmex.report.grid.JobSource;
import myrmex.report.grid.StudySummary;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A study whose jobs may come from a log. */
abstract class JobStudyTool extends StudyTool {
  @Option(
      names = "--jobs",
      paramLabel = "INGESTED",
      description = "A folder that ingest wrote, with job_runs. Default: synthetic jobs.")
  private @Nullable Path folder;

  @Mixin private TimeRangeOptions times = new TimeRangeOptions();

  record Jobs(JobLog log, JobSource source) {}

  /** As {@link SectionWriter}, with the source of the jobs. */
  interface JobSectionWriter {
    Section write(StudySummary study, JobSource jobs, ResultFiles files) throws IOException;
  }

  JobStudyTool(String name, List<Setting> settings, JobSectionWriter section) {
    super(
        name,
        settings,
        10,
        (study, stored) -> section.write(study, stored.as(JobSource.class), stored));
  }

  /** As {@link #rangeOf}. The command may read other tables besides the log. */
  final TimeRange range(boolean otherTables, String tableOptions) {
    return rangeOf(times, folder != null || otherTables, tableOptions);
  }

  @Override
  Stream<Path> ownInputs() {
    return Stream.ofNullable(folder);
  }

  /** {@code madeUp} names what the study adds to each job. */
  final Jobs readJobs(String madeUp, TimeRange range, Workspace workspace) throws IOException {
    if (folder == null) {
      return new Jobs(JobLog.SYNTHETIC, JobSource.generated(madeUp));
    }
    StoredTables.requireJobRuns(workspace, folder, "--jobs");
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
