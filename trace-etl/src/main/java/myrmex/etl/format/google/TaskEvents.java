package myrmex.etl.format.google;

import java.io.IOException;
import java.util.List;
import myrmex.etl.format.google2019.Google2019Table;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.schema.TaskRuns;
import myrmex.etl.table.Row;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * The events of tasks in either of Google's traces, keyed by task and time for {@link TaskRuns}.
 */
public final class TaskEvents extends Mapper<LongWritable, Row, SortKey, Row> {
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

  /** No table has this column. The mapper sets it to the place of the first event of its file. */
  static final int FILE = COLUMNS.indexOf("file");

  private static final int JOB = COLUMNS.indexOf("job_id");
  private static final int TASK = COLUMNS.indexOf("task_index");

  /** The high bits of a place number the stretches of shards that have no hole between them. */
  private static final int STRETCH_SHIFT = 44;

  private final SortKey key = new SortKey();
  private boolean from2019;
  private long firstPlace = Long.MAX_VALUE;

  public static long place(int stretch, long eventsBefore) {
    return ((long) stretch << STRETCH_SHIFT) + eventsBefore;
  }

  static long stretchOf(SortKey key) {
    return key.lastNumber() >>> STRETCH_SHIFT;
  }

  @Override
  protected void setup(Context task) {
    from2019 =
        RowInput.tableOf(task.getInputSplit()).equals(Google2019Table.INSTANCE_EVENTS.tableName());
  }

  @Override
  protected void map(LongWritable place, Row event, Context out)
      throws IOException, InterruptedException {
    firstPlace = Math.min(firstPlace, place.get());
    event.setLong(FILE, firstPlace);
    key.clear().add(event.getLong(JOB)).add(event.getLong(TASK)).endPartition().endGroup();
    key.add(event.getLong(TIME));
    if (from2019) {
      translate(event);
      // The files are in no order, so the kind of event decides a tie: a schedule before an end.
      key.add(event.getLong(TYPE)).add(event.getLong(MACHINE));
    }
    out.write(key.add(place.get()), event);
  }

  /**
   * Gives an event of 2019 the codes of 2011, in which to be queued or enabled is to be waiting.
   */
  private static void translate(Row event) {
    event.setLong(TYPE, Math.max(0, event.getLong(TYPE) - 2));
    event.setLong(TASK, event.getLong(TASK)); // An absent index becomes 0.
    if (event.getLong(MACHINE) == 0) {
      event.setNull(MACHINE);
    }
  }
}
