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

  private static final int WIDTH = COLUMNS.columns().size();

  private final Row row = new Row(COLUMNS);

  /** Each value as its length (0 for null) and its low bytes. Hadoop's streams are slow by byte. */
  private final byte[] packed = new byte[1 + WIDTH * (1 + Long.BYTES)];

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
    int at = 1;
    for (int column = 0; column < WIDTH; column++) {
      long bits = row.getLong(column);
      int length = row.isNull(column) ? 0 : Long.BYTES - Long.numberOfLeadingZeros(bits | 1) / 8;
      packed[at++] = (byte) length;
      for (int i = 0; i < length; i++) {
        packed[at++] = (byte) (bits >>> (8 * i));
      }
    }
    packed[0] = (byte) (at - 1);
    out.write(packed, 0, at);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    in.readFully(packed, 0, in.readUnsignedByte());
    int at = 0;
    for (int column = 0; column < WIDTH; column++) {
      int length = packed[at++];
      long bits = 0;
      for (int i = 0; i < length; i++) {
        bits |= (packed[at++] & 0xFFL) << (8 * i);
      }
      if (length == 0) {
        row.setNull(column);
      } else {
        row.setLong(column, bits);
      }
    }
  }
}
