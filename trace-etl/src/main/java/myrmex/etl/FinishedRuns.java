package myrmex.etl;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The runs of an ingested trace that were scheduled after time 0 and then finished. */
public final class FinishedRuns {
  /** One row of {@code task_runs}. A request that the trace leaves empty is 0. */
  public record Run(
      long jobId,
      int taskIndex,
      int run,
      long durationMicros,
      double cpuRequest,
      double memoryRequest) {}

  private static final Table COLUMNS =
      TaskRuns.TABLE.select(
          "job_id", "task_index", "run", "duration_us", "cpu_request", "memory_request", "outcome");
  private static final int JOB = COLUMNS.indexOf("job_id");
  private static final int TASK = COLUMNS.indexOf("task_index");
  private static final int RUN = COLUMNS.indexOf("run");
  private static final int DURATION = COLUMNS.indexOf("duration_us");
  private static final int CPU = COLUMNS.indexOf("cpu_request");
  private static final int MEMORY = COLUMNS.indexOf("memory_request");
  private static final int OUTCOME = COLUMNS.indexOf("outcome");

  private FinishedRuns() {}

  /** Whether the folder has a {@code task_runs} table. */
  public static boolean existIn(Configuration conf, Path ingested) {
    try {
      return !new TableFolder(conf, ingested).paths(COLUMNS.name()).isEmpty();
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  /** How many rows the files of {@code task_runs} hold, finished or not. */
  public static long rowsOfTable(Configuration conf, Path ingested) throws IOException {
    return new TableFolder(conf, ingested)
        .files(COLUMNS.name()).stream().mapToLong(TableFile::rows).sum();
  }

  /**
   * Streams the runs, in no particular order. A folder without the table has none.
   *
   * @throws BadInputException if a file is damaged, or was written by a newer release
   */
  public static void read(Configuration conf, Path ingested, Consumer<Run> sink)
      throws IOException {
    Row row = new Row(COLUMNS);
    for (Path file : new TableFolder(conf, ingested).paths(COLUMNS.name())) {
      try (TableReader rows = new TableReader(conf, file, COLUMNS)) {
        while (rows.next(row)) {
          if (!row.isNull(DURATION) && row.getText(OUTCOME).equals(TaskRuns.Ending.FINISH.text())) {
            sink.accept(
                new Run(
                    row.getLong(JOB),
                    row.getInt(TASK),
                    row.getInt(RUN),
                    row.getLong(DURATION),
                    row.getDouble(CPU),
                    row.getDouble(MEMORY)));
          }
        }
      }
    }
  }
}
