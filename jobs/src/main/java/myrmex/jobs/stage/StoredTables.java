package myrmex.jobs.stage;

import java.io.IOException;
import myrmex.core.BadInputException;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.jobs.engine.Paths;
import org.apache.hadoop.fs.Path;

/** Checks a folder of tables against its own summary, before a stage builds on it. */
public final class StoredTables {
  private StoredTables() {}

  /** Refuses a {@code --jobs} that is not a folder with a whole {@code job_runs}. */
  public static void requireJobRuns(Workspace workspace, Path ingested) throws IOException {
    String name = workspace.nameOf(ingested);
    Paths.requireExists(ingested, name, "--jobs", workspace.conf());
    if (!new Dataset(workspace.conf(), ingested).has(JobRuns.NAME)) {
      throw new BadInputException(
          name
              + " has no job_runs table. --jobs needs the folder that ingest wrote for a PBS or SWF log.");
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
    long found = new Dataset(workspace.conf(), ingested).rows(table);
    long written =
        Summary.storedCount(ingested, "/tables/" + table, workspace.conf()).orElse(found);
    if (found != written) {
      String command = Summary.storedText(ingested, "/command", workspace.conf());
      throw new BadInputException(
          "%s/%s has %d rows, but %s wrote %d. Copy the folder again, or run %s again."
              .formatted(name, table, found, command, written, command));
    }
  }
}
