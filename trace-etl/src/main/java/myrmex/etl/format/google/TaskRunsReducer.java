package myrmex.etl.format.google;

import java.io.IOException;
import java.util.List;
import myrmex.etl.mapreduce.Count;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.mapreduce.TableReducer;
import myrmex.etl.schema.TaskEventType;
import myrmex.etl.schema.TaskRuns;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;

/** Walks through the events of one task, in order, and writes a row for each run. */
public class TaskRunsReducer extends TableReducer {
  private static final long BEFORE_INPUT = 0;
  private static final long AFTER_INPUT = Long.MAX_VALUE;

  private static final int RUN = TaskRuns.TABLE.indexOf("run");
  private static final int START = TaskRuns.TABLE.indexOf("start_us");
  private static final int END = TaskRuns.TABLE.indexOf("end_us");
  private static final int DURATION = TaskRuns.TABLE.indexOf("duration_us");
  private static final int OUTCOME = TaskRuns.TABLE.indexOf("outcome");
  private static final int START_CUT = TaskRuns.TABLE.indexOf("start_cut");
  private static final int END_CUT = TaskRuns.TABLE.indexOf("end_cut");

  /** The columns that a run takes over from its first event. */
  private static final List<String> INHERITED =
      List.of(
          "job_id",
          "task_index",
          "machine_id",
          "scheduling_class",
          "priority",
          "cpu_request",
          "memory_request",
          "disk_request");

  private static final int[] IN_EVENT =
      INHERITED.stream().mapToInt(TaskEvents.COLUMNS::indexOf).toArray();
  private static final int[] IN_RUN =
      INHERITED.stream().mapToInt(TaskRuns.TABLE::indexOf).toArray();

  private final Row run = new Row(TaskRuns.TABLE);
  private final SameTimeEvents sameTime = new SameTimeEvents();
  private int runsWritten;
  private boolean running;
  private boolean first;

  public TaskRunsReducer() {
    super(Count.REPEATED_RECORDS);
  }

  public TaskRunsReducer(Count reported) {
    super(reported, Count.REPEATED_RECORDS);
  }

  @Override
  protected final Table table() {
    return TaskRuns.TABLE;
  }

  @Override
  protected final void reduce(SortKey key, Iterable<Row> events, Context out)
      throws IOException, InterruptedException {
    runsWritten = 0;
    first = true;
    walk(key, events, out);
    closeIfRunning(TaskRuns.Ending.RUNNING, AFTER_INPUT, out);
  }

  /** Has each event {@linkplain #happen happen}. Hadoop moves the key along with the events. */
  protected void walk(SortKey key, Iterable<Row> events, Context out)
      throws IOException, InterruptedException {
    long stretch = TaskEvents.stretchOf(key);
    for (Row event : events) {
      if (TaskEvents.stretchOf(key) != stretch) {
        // Across missing shards, anything may have happened.
        happenAll(out);
        closeIfRunning(TaskRuns.Ending.UNKNOWN, AFTER_INPUT, out);
        stretch = TaskEvents.stretchOf(key);
        first = true;
      } else if (sameTime.precede(event)) {
        happenAll(out);
      }
      sameTime.add(event).forEach(this::countRepeat);
    }
    happenAll(out);
  }

  private void happenAll(Context out) throws IOException, InterruptedException {
    for (Row event : sameTime.distinct()) {
      happen(event, out);
    }
    sameTime.distinct().clear();
  }

  /** Counts a repeated event, if it would have started or ended a run. */
  protected final void countRepeat(Row event) {
    switch (typeOf(event)) {
      case SUBMIT, UPDATE_PENDING, UPDATE_RUNNING -> {}
      default -> count(Count.REPEATED_RECORDS, 1);
    }
  }

  protected final boolean isRunning() {
    return running;
  }

  protected static TaskEventType typeOf(Row event) {
    return TaskEventType.ofCode(event.getInt(TaskEvents.TYPE));
  }

  protected final void happen(Row event, Context out) throws IOException, InterruptedException {
    if (!running && provesUnseenStart(event)) {
      open(event, BEFORE_INPUT);
    }
    first = false;
    long time = event.getLong(TaskEvents.TIME);
    switch (typeOf(event)) {
      case SCHEDULE -> {
        closeIfRunning(TaskRuns.Ending.UNKNOWN, AFTER_INPUT, out);
        open(event, time);
      }
      case EVICT -> closeIfRunning(TaskRuns.Ending.EVICT, time, out);
      case FAIL -> closeIfRunning(TaskRuns.Ending.FAIL, time, out);
      case FINISH -> closeIfRunning(TaskRuns.Ending.FINISH, time, out);
      case KILL -> closeIfRunning(TaskRuns.Ending.KILL, time, out);
      case LOST -> closeIfRunning(TaskRuns.Ending.LOST, time, out);
      case SUBMIT, UPDATE_PENDING, UPDATE_RUNNING -> {}
    }
  }

  /**
   * Whether an event shows that the task was running, though no schedule event said so. The trace
   * also evicts and kills pending tasks, so those events count only if nothing else is known of the
   * task and they name a machine.
   */
  private boolean provesUnseenStart(Row event) {
    return switch (typeOf(event)) {
      case FINISH -> true;
      case UPDATE_RUNNING -> first;
      case EVICT, FAIL, KILL, LOST -> first && !event.isNull(TaskEvents.MACHINE);
      case SUBMIT, SCHEDULE, UPDATE_PENDING -> false;
    };
  }

  private void open(Row event, long startMicros) {
    for (int i = 0; i < IN_RUN.length; i++) {
      run.copy(IN_RUN[i], event, IN_EVENT[i]);
    }
    setEdge(START, START_CUT, startMicros);
    running = true;
  }

  private void closeIfRunning(TaskRuns.Ending ending, long endMicros, Context out)
      throws IOException, InterruptedException {
    if (!running) {
      return;
    }
    setEdge(END, END_CUT, endMicros);
    if (run.isNull(START) || run.isNull(END)) {
      run.setNull(DURATION);
    } else {
      run.setLong(DURATION, endMicros - run.getLong(START));
    }
    run.setText(OUTCOME, ending.text());
    run.setLong(RUN, runsWritten++);
    out.write(TaskRuns.TABLE, run);
    running = false;
  }

  /** The trace's stand-ins for "before" and "after" become nulls, so that no sum includes them. */
  private void setEdge(int timeColumn, int cutColumn, long micros) {
    boolean cut = micros == BEFORE_INPUT || micros == AFTER_INPUT;
    run.setBoolean(cutColumn, cut);
    if (cut) {
      run.setNull(timeColumn);
    } else {
      run.setLong(timeColumn, micros);
    }
  }
}
