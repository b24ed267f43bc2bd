package myrmex.etl.schema;

import java.io.IOException;
import java.util.Comparator;
import java.util.function.Consumer;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Table;

/** The runs of an ingested trace that were scheduled after time 0 and then finished. */
public final class FinishedRuns {
  /** The name of the table that they are in. */
  public static final String TABLE = TaskRuns.TABLE.name();

  /** One row of {@code task_runs}. A request that the trace leaves empty is 0. */
  public record Run(
      long jobId,
      int taskIndex,
      int run,
      long startMicros,
      long durationMicros,
      double cpuRequest,
      double memoryRequest) {}

  /** By job, task and run. */
  public static final Comparator<Run> BY_KEY =
      Comparator.comparingLong(Run::jobId)
          .thenComparingInt(Run::taskIndex)
          .thenComparingInt(Run::run);

  private static final Table COLUMNS =
      TaskRuns.TABLE.select(
          "job_id",
          "task_index",
          "run",
          "start_us",
          "duration_us",
          "cpu_request",
          "memory_request",
          "outcome");
  private static final int JOB = COLUMNS.indexOf("job_id");
  private static final int TASK = COLUMNS.indexOf("task_index");
  private static final int RUN = COLUMNS.indexOf("run");
  private static final int START = COLUMNS.indexOf("start_us");
  private static final int DURATION = COLUMNS.indexOf("duration_us");
  private static final int CPU = COLUMNS.indexOf("cpu_request");
  private static final int MEMORY = COLUMNS.indexOf("memory_request");
  private static final int OUTCOME = COLUMNS.indexOf("outcome");

  private FinishedRuns() {}

  /**
   * Streams the runs, in no particular order. A folder without the table has none.
   *
   * @throws BadInputException if a file is damaged, or was written by a newer release
   */
  public static void read(Dataset tables, Consumer<Run> sink) throws IOException {
    tables.scan(
        COLUMNS,
        row -> {
          if (!row.isNull(DURATION) && row.getText(OUTCOME).equals(TaskRuns.Ending.FINISH.text())) {
            sink.accept(
                new Run(
                    row.getLong(JOB),
                    row.getInt(TASK),
                    row.getInt(RUN),
                    row.getLong(START),
                    row.getLong(DURATION),
                    row.getDouble(CPU),
                    row.getDouble(MEMORY)));
          }
        });
  }
}
