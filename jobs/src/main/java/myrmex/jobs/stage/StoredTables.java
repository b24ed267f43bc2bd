package myrmex.jobs.stage;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import myrmex.core.BadInputException;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.output.Summaries;
import myrmex.report.SummaryFile;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Checks a folder of tables against its manifest, before a stage builds on it. */
public final class StoredTables {
  /** A folder of format version 1 or 2 has no manifest, but its summary counts the rows. */
  private record Counted(@Nullable Map<String, Long> tables) {}

  private StoredTables() {}

  /** Refuses an option's path unless it is a folder with a whole {@code job_runs}. */
  public static void requireJobRuns(Workspace workspace, Path ingested, String option)
      throws IOException {
    String name = workspace.nameOf(ingested);
    Paths.requireExists(ingested, name, option, workspace.conf());
    if (!new Dataset(workspace.conf(), ingested).has(JobRuns.NAME)) {
      throw new BadInputException(
          "%s has no job_runs table. %s needs the folder that ingest wrote for a Slurm, PBS or SWF log."
              .formatted(name, option));
    }
    requireWhole(workspace, ingested, JobRuns.NAME, name);
  }

  /**
   * Refuses a table that has lost or gained a file.
   *
   * @param name how messages name the folder
   */
  public static void requireWhole(Workspace workspace, Path ingested, String table, String name)
      throws IOException {
    Dataset tables = new Dataset(workspace.conf(), ingested);
    long found = tables.rows(table);
    OptionalLong listed = tables.rowsWritten(table);
    if (listed.isPresent() && listed.getAsLong() == found) {
      return;
    }
    Optional<SummaryFile> summary = Summaries.in(ingested, workspace.conf());
    Map<String, Long> counted = summary.map(file -> file.as(Counted.class).tables()).orElse(null);
    long written = listed.orElse(counted == null ? found : counted.getOrDefault(table, found));
    if (found != written) {
      String command = summary.map(SummaryFile::command).orElse("ingest");
      throw new BadInputException(
          "%s/%s has %d rows, but %s wrote %d. Copy the folder again, or run %s again."
              .formatted(name, table, found, command, written, command));
    }
  }
}
