package myrmex.jobs.usage;

import java.io.IOException;
import java.util.OptionalLong;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.queue.usage.Usage;
import myrmex.report.usage.UsageResult;
import myrmex.report.usage.UsageTables;
import org.apache.hadoop.fs.Path;

/** Writes the tables and the findings of an ingested job log. */
public record UsageStage(Path ingested, TimeRange range, Settings settings) implements Stage {
  /** The cores are inferred if they are not given. */
  public record Settings(OptionalLong cores, boolean anonymise) {
    public static final Settings DEFAULT = new Settings(OptionalLong.empty(), false);
  }

  @Override
  public UsageResult run(Workspace workspace) throws IOException, InterruptedException {
    String name = workspace.nameOf(ingested);
    StoredLog log = StoredLog.in(ingested, range, workspace);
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
            new UsageResult.Source(
                name, log.format(), Summaries.saySynthetic(ingested, workspace.conf()), range),
            usage,
            settings.cores(),
            settings.anonymise());
    UsageTables.write(usage, result.findings(), workspace::createCsv);
    return result;
  }
}
