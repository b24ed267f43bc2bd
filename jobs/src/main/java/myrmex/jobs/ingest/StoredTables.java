package myrmex.jobs.ingest;

import java.io.IOException;
import myrmex.core.BadInputException;
import myrmex.etl.TableFolder;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/** Checks an ingested folder against its own summary, before a stage builds on it. */
public final class StoredTables {
  private StoredTables() {}

  /**
   * Refuses a table that has lost or gained a file.
   *
   * @param name how messages name the folder
   */
  public static void requireWhole(Workspace workspace, Path ingested, String table, String name)
      throws IOException {
    long found = new TableFolder(workspace.conf(), ingested).rows(table);
    long written =
        Summary.storedCount(ingested, "/tables/" + table, workspace.conf()).orElse(found);
    if (found != written) {
      throw new BadInputException(
          "%s/%s has %d rows, but ingest wrote %d. Copy the folder again, or run ingest again."
              .formatted(name, table, found, written));
    }
  }
}
