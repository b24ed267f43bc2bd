package myrmex.etl;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Partitioner;

/**
 * The key of the secondary sort: job, task, time, and then the event's place in the input. No part
 * is negative and each is stored big-endian, so keys are compared as plain bytes.
 */
final class TaskEventKey implements WritableComparable<TaskEventKey> {
  private static final int TASK_BYTES = Long.BYTES + Integer.BYTES;
  private static final int STRETCH_SHIFT = 44;
  private static final int BYTES = TASK_BYTES + Long.BYTES + Long.BYTES;

  private final byte[] bytes = new byte[BYTES];
  private final ByteBuffer parts = ByteBuffer.wrap(bytes);

  /** An event's place in the input, with the number of its stretch of shards in the high bits. */
  static long place(int stretch, long eventsBefore) {
    return ((long) stretch << STRETCH_SHIFT) + eventsBefore;
  }

  long stretch() {
    return parts.getLong(BYTES - Long.BYTES) >>> STRETCH_SHIFT;
  }

  void set(TaskEvent event, long place) {
    parts.clear();
    parts.putLong(event.jobId()).putInt(event.taskIndex());
    parts.putLong(event.timeMicros()).putLong(place);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.write(bytes);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    in.readFully(bytes);
  }

  @Override
  public int compareTo(TaskEventKey other) {
    return Arrays.compareUnsigned(bytes, other.bytes);
  }

  /** Sorts by the whole key. */
  static final class EventOrder extends WritableComparator {
    @Override
    public int compare(byte[] a, int startA, int lengthA, byte[] b, int startB, int lengthB) {
      return compareBytes(a, startA, BYTES, b, startB, BYTES);
    }
  }

  /** Gives all events of a task to one call of the reducer. */
  static final class SameTask extends WritableComparator {
    @Override
    public int compare(byte[] a, int startA, int lengthA, byte[] b, int startB, int lengthB) {
      return compareBytes(a, startA, TASK_BYTES, b, startB, TASK_BYTES);
    }
  }

  /** Spreads tasks over the reducers, also the tasks of one huge job. */
  static final class ByTask extends Partitioner<TaskEventKey, TaskEvent> {
    @Override
    public int getPartition(TaskEventKey key, TaskEvent event, int reducers) {
      return Math.floorMod(WritableComparator.hashBytes(key.bytes, TASK_BYTES), reducers);
    }
  }
}
