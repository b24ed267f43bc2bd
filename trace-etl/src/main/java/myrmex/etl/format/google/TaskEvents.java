package myrmex.etl.format.google;

import java.io.IOException;
import java.util.List;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.schema.TaskRuns;
import myrmex.etl.table.Row;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * The events of tasks in either of Google's traces, keyed by task and time for {@link TaskRuns}.
 */
public class TaskEvents extends Mapper<LongWritable, Row, SortKey, Row> {
  public static final List<String> COLUMNS =
      List.of(
          "time_us",
          "job_id",
          "task_index",
          "event_type",
          "machine_id",
          "scheduling_class",
          "priority",
          "cpu_request",
          "memory_request",
          "disk_request",
          "collection_type",
          "file");

  public static final int TIME = COLUMNS.indexOf("time_us");
  public static final int TYPE = COLUMNS.indexOf("event_type");
  public static final int MACHINE = COLUMNS.indexOf("machine_id");
  public static final int COLLECTION_TYPE = COLUMNS.indexOf("collection_type");

  /** The collection type of a reservation, whose usage includes that of the tasks within it. */
  public static final long ALLOC_SET = 1;

  /** No table has this column. The mapper sets it to the place of the first event of its file. */
  static final int FILE = COLUMNS.indexOf("file");

  private static final int JOB = COLUMNS.indexOf("job_id");
  protected static final int TASK = COLUMNS.indexOf("task_index");

  /** The high bits of a place number the stretches of shards that have no hole between them. */
  private static final int STRETCH_SHIFT = 44;

  private final SortKey key = new SortKey();
  private long firstPlace = Long.MAX_VALUE;

  public static long place(int stretch, long eventsBefore) {
    return ((long) stretch << STRETCH_SHIFT) + eventsBefore;
  }

  static long stretchOf(SortKey key) {
    return key.lastNumber() >>> STRETCH_SHIFT;
  }

  @Override
  protected final void map(LongWritable place, Row event, Context out)
      throws IOException, InterruptedException {
    firstPlace = Math.min(firstPlace, place.get());
    event.setLong(FILE, firstPlace);
    key.clear().add(event.getLong(JOB)).add(event.getLong(TASK)).endPartition().endGroup();
    key.add(event.getLong(TIME));
    breakTies(event, key);
    out.write(key.add(place.get()), event);
  }

  /** May add to the key what orders events of one microsecond, before their place in the files. */
  protected void breakTies(Row event, SortKey key) {}
}
