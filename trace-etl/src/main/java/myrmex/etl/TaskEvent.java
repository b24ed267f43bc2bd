package myrmex.etl;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;

/** The columns of a task event that runs are made of, as the value of the shuffle. */
final class TaskEvent implements Writable {
  static final Table COLUMNS =
      Google2011Table.TASK_EVENTS
          .table()
          .select(
              "time_us",
              "job_id",
              "task_index",
              "event_type",
              "machine_id",
              "scheduling_class",
              "priority",
              "cpu_request",
              "memory_request",
              "disk_request");

  private static final int TIME = COLUMNS.indexOf("time_us");
  private static final int JOB = COLUMNS.indexOf("job_id");
  private static final int TASK = COLUMNS.indexOf("task_index");
  private static final int TYPE = COLUMNS.indexOf("event_type");
  private static final int MACHINE = COLUMNS.indexOf("machine_id");

  private final Row row = new Row(COLUMNS);

  Row row() {
    return row;
  }

  long timeMicros() {
    return row.getLong(TIME);
  }

  long jobId() {
    return row.getLong(JOB);
  }

  int taskIndex() {
    return row.getInt(TASK);
  }

  TaskEventType type() {
    return TaskEventType.ofCode(row.getInt(TYPE));
  }

  boolean hasMachine() {
    return !row.isNull(MACHINE);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    row.writeNumbers(out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    row.readNumbers(in);
  }
}
