package myrmex.jobs.usage;

import java.io.IOException;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.jobs.joblog.LogOptions;
import myrmex.jobs.joblog.StoredLog;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.queue.usage.Usage;
import myrmex.report.usage.UsageResult;
import myrmex.report.usage.UsageTables;
import org.apache.hadoop.fs.Path;

/** Writes the tables and the findings of an ingested job log. */
public record UsageStage(Path ingested, TimeRange range, LogOptions settings) implements Stage {
  @Override
  public UsageResult run(Workspace workspace) throws IOException, InterruptedException {
    String name = workspace.nameOf(ingested);
    StoredLog log = StoredLog.in(ingested, range, workspace, UsageResult.COMMAND);
    workspace.progress("usage: reading the jobs");
    Usage usage = Usage.of(log, settings.cores(), settings.anonymise());
    if (!range.equals(TimeRange.ALL)
        && usage.total().runs() == 0
        && usage.utilisation().isEmpty()) {
      throw new BadInputException(
          "no job in %s ran between --since and --until; choose other times.".formatted(name));
    }
    UsageResult result =
        UsageResult.of(
            log.source(ingested, workspace), usage, settings.cores(), settings.anonymise());
    UsageTables.write(usage, result.findings(), workspace::createCsv);
    return result;
  }
}
