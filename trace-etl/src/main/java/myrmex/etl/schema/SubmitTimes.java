package myrmex.etl.schema;

import static myrmex.etl.table.Column.Kind.INT;
import static myrmex.etl.table.Column.Kind.LONG;
import static myrmex.etl.table.Column.optional;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import myrmex.etl.schema.FinishedRuns.Run;
import myrmex.etl.table.Column;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Table;

/** When the runs of a Google trace were submitted, which only the tasks' events show. */
public final class SubmitTimes {
  /** Both traces begin at 600 s, and give whatever came earlier the time 0. */
  private static final long TRACE_BEGINS_MICROS = 600_000_000;

  private static final List<Column> COLUMNS =
      List.of(
          optional("time_us", LONG),
          optional("job_id", LONG),
          optional("task_index", INT),
          optional("event_type", INT));
  private static final int TIME = 0;
  private static final int JOB = 1;
  private static final int TASK = 2;
  private static final int TYPE = 3;

  /** Its code in both traces. */
  private static final int SUBMIT = 0;

  private SubmitTimes() {}

  /** The name of the folder's table of task events. */
  public static Optional<String> tableIn(Dataset tables) throws IOException {
    for (String name : List.of("task_events", "instance_events")) {
      if (tables.has(name)) {
        return Optional.of(name);
      }
    }
    return Optional.empty();
  }

  /**
   * For each run, in microseconds, its task's last submit event up to its start; or its start, if
   * there is none.
   *
   * @param runs in the order {@link FinishedRuns#BY_KEY}
   */
  public static long[] of(List<Run> runs, Dataset tables, String table) throws IOException {
    long[] submitted = new long[runs.size()];
    Arrays.fill(submitted, -1);
    tables.scan(
        new Table(table, COLUMNS),
        event -> {
          if (event.getLong(TYPE) == SUBMIT) {
            Run before = new Run(event.getLong(JOB), event.getInt(TASK), -1, 0, 0, 0, 0);
            int place = -Collections.binarySearch(runs, before, FinishedRuns.BY_KEY) - 1;
            for (; place < runs.size() && isSameTask(runs.get(place), before); place++) {
              if (event.getLong(TIME) <= runs.get(place).startMicros()) {
                submitted[place] = Math.max(submitted[place], event.getLong(TIME));
              }
            }
          }
        });
    for (int place = 0; place < submitted.length; place++) {
      long start = runs.get(place).startMicros();
      if (submitted[place] <= 0) {
        submitted[place] = submitted[place] < 0 ? start : Math.min(start, TRACE_BEGINS_MICROS);
      }
    }
    return submitted;
  }

  private static boolean isSameTask(Run one, Run other) {
    return one.jobId() == other.jobId() && one.taskIndex() == other.taskIndex();
  }
}
