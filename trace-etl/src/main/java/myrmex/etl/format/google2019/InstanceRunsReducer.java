package myrmex.etl.format.google2019;

import java.io.IOException;
import myrmex.etl.format.google.TaskEvents;
import myrmex.etl.format.google.TaskRunsReducer;
import myrmex.etl.mapreduce.Count;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.schema.TaskEventType;
import myrmex.etl.table.Row;

/**
 * Builds runs from the 2019 trace, whose files do not order the events of one microsecond. A task
 * that is running ends before it is scheduled again; any other is scheduled before it ends.
 */
final class InstanceRunsReducer extends TaskRunsReducer {
  private static final int[] IDENTITY = {TaskEvents.TIME, TaskEvents.TYPE, TaskEvents.MACHINE};

  private final Row previous = new Row(TaskEvents.COLUMNS.size());

  InstanceRunsReducer() {
    super(Count.ALLOC_SET_EVENTS);
  }

  @Override
  protected void walk(SortKey key, Iterable<Row> events, Context out)
      throws IOException, InterruptedException {
    previous.clear();
    Row held = null;
    for (Row event : events) {
      if (event.getLong(TaskEvents.COLLECTION_TYPE) == TaskEvents.ALLOC_SET) {
        count(Count.ALLOC_SET_EVENTS, 1);
        continue;
      }
      if (isRepeat(event)) {
        countRepeat(event);
        continue;
      }
      boolean isSchedule = typeOf(event) == TaskEventType.SCHEDULE;
      if (held != null
          && (isSchedule
              || !isRunning()
              || event.getLong(TaskEvents.TIME) > held.getLong(TaskEvents.TIME))) {
        happen(held, out);
        held = null;
      }
      if (isSchedule && isRunning()) {
        held = event.copy();
      } else {
        happen(event, out);
      }
    }
    if (held != null) {
      happen(held, out);
    }
  }

  /** The sort puts equal events side by side, whatever files they come from. */
  private boolean isRepeat(Row event) {
    boolean same = !previous.isNull(TaskEvents.TYPE);
    for (int column : IDENTITY) {
      same &= previous.getLong(column) == event.getLong(column);
      previous.setLong(column, event.getLong(column));
    }
    return same;
  }
}
