package myrmex.etl.schema;

import static myrmex.etl.table.Column.Kind.BOOLEAN;
import static myrmex.etl.table.Column.Kind.DOUBLE;
import static myrmex.etl.table.Column.Kind.INT;
import static myrmex.etl.table.Column.Kind.LONG;
import static myrmex.etl.table.Column.Kind.TEXT;
import static myrmex.etl.table.Column.optional;
import static myrmex.etl.table.Column.required;

import java.util.List;
import java.util.Locale;
import myrmex.etl.table.Table;
import org.apache.parquet.io.api.Binary;

/** The table with one row for each stay of a task on a machine. */
public final class TaskRuns {
  public static final Table TABLE =
      new Table(
          "task_runs",
          List.of(
              required("job_id", LONG),
              required("task_index", INT),
              required("run", INT),
              optional("machine_id", LONG),
              optional("start_us", LONG),
              optional("end_us", LONG),
              optional("duration_us", LONG),
              required("outcome", TEXT),
              required("start_cut", BOOLEAN),
              required("end_cut", BOOLEAN),
              optional("scheduling_class", INT),
              optional("priority", INT),
              optional("cpu_request", DOUBLE),
              optional("memory_request", DOUBLE),
              optional("disk_request", DOUBLE)));

  /** How a run ended. */
  public enum Ending {
    EVICT,
    FAIL,
    FINISH,
    KILL,
    LOST,
    /** The input ends first. */
    RUNNING,
    /** The task was scheduled again, so the run's end event is missing from the input. */
    UNKNOWN;

    @SuppressWarnings("ImmutableEnumChecker") // A constant Binary never changes.
    private final Binary text = Binary.fromString(name().toLowerCase(Locale.ROOT));

    /** Its value in the outcome column. */
    public Binary text() {
      return text;
    }
  }

  private TaskRuns() {}
}
