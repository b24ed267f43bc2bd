package myrmex.etl.derive;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.schema.SeriesKind;
import myrmex.etl.table.Row;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.parquet.io.api.Binary;

/**
 * A mapper that turns rows into spans of time with values, and into labels, for {@link
 * SpanReducer}. It gathers the spans of a series and block into one record, since the shuffle's
 * cost is per record.
 *
 * <p>A series is named by a family and a member, such as a job and a task. The labels of a family
 * with an empty member hold for all its members.
 */
public abstract class SpanMapper extends Mapper<LongWritable, Row, SortKey, Row> {
  // The columns of a record: spans, or a count of rows that were left out, or else labels.
  static final int SPANS = 0;
  static final int LEFT_OUT = 1;
  static final int FIRST_LABEL = 2;
  static final int GROUP = FIRST_LABEL + SeriesGrid.LABELS.indexOf("group");
  public static final int USER = FIRST_LABEL + SeriesGrid.LABELS.indexOf("user");
  public static final int RACK = FIRST_LABEL + SeriesGrid.LABELS.indexOf("rack");
  static final int WIDTH = FIRST_LABEL + SeriesGrid.LABELS.size();

  private static final long BEFORE_ALL_BLOCKS = Long.MIN_VALUE;
  private static final int MOST_HELD_BYTES = 32 << 20;
  private static final int BYTES_PER_KEY = 200;

  private final SortKey key = new SortKey();
  private final Row record = new Row(WIDTH);
  private final Map<SortKey, Spans> held = new HashMap<>();
  private long heldBytes;
  private long place;
  private long leftOut;

  @SuppressWarnings("NullAway.Init") // Hadoop calls run first.
  private SeriesGrid grid;

  @SuppressWarnings("NullAway.Init")
  private Context out;

  /** Takes one row of the table of this name. */
  protected abstract void take(String table, Row row) throws IOException, InterruptedException;

  @Override
  public final void run(Context task) throws IOException, InterruptedException {
    out = task;
    setup(task);
    grid = SeriesGrid.from(task.getConfiguration());
    String table = RowInput.tableOf(task.getInputSplit());
    while (task.nextKeyValue()) {
      place = task.getCurrentKey().get();
      take(table, task.getCurrentValue());
    }
    release();
    if (leftOut > 0) {
      record.clear();
      record.setLong(LEFT_OUT, leftOut);
      out.write(series(SeriesKind.TASK, Binary.EMPTY).add(BEFORE_ALL_BLOCKS), record);
    }
  }

  /** Chooses the series that the next span or label belongs to. */
  protected final SortKey series(SeriesKind kind, Binary family) {
    return key.clear().add(kind.text()).add(family).endPartition().add(Binary.EMPTY).endGroup();
  }

  protected final SortKey series(SeriesKind kind, long family) {
    return key.clear()
        .add(kind.text())
        .addDigits(family)
        .endPartition()
        .add(Binary.EMPTY)
        .endGroup();
  }

  protected final SortKey series(SeriesKind kind, long family, long member) {
    return key.clear()
        .add(kind.text())
        .addDigits(family)
        .endPartition()
        .addDigits(member)
        .endGroup();
  }

  /** Makes a series known, with one label from a row's column, which may be null. */
  protected final void label(SortKey series, int label, Row from, int column)
      throws IOException, InterruptedException {
    record.clear();
    record.copy(label, from, column);
    series.add(BEFORE_ALL_BLOCKS).add(from.isNull(column) ? 1 : 0);
    if (!held.containsKey(series)) {
      hold(series);
      out.write(series.add(place), record);
      releaseIfFull();
    }
  }

  protected final SeriesGrid grid() {
    return grid;
  }

  /** The place of the current row, which no other has. */
  protected final long place() {
    return place;
  }

  /** Adds a span in microseconds. A missing value is NaN. Spans of one identity count once. */
  protected final void span(SortKey series, long identity, long start, long end, double[] values)
      throws IOException, InterruptedException {
    boolean continued = false;
    do {
      long block = SeriesGrid.blockOf(grid.slotOf(start));
      long until = Math.min(end, grid.startOf(block + SeriesGrid.BLOCK_SLOTS));
      Spans spans = held.get(series.backToGroup().add(block));
      heldBytes +=
          (spans == null ? hold(series) : spans).add(identity, start, until, continued, values);
      start = until;
      continued = true;
      releaseIfFull();
    } while (start < end);
  }

  /** Counts a row that belongs to no series. */
  protected final void leaveOut() {
    leftOut++;
  }

  private Spans hold(SortKey probe) {
    Spans spans = new Spans(place);
    held.put(probe.copy(), spans);
    heldBytes += BYTES_PER_KEY;
    return spans;
  }

  private void releaseIfFull() throws IOException, InterruptedException {
    if (heldBytes > MOST_HELD_BYTES) {
      release();
    }
  }

  /** Records sort by their first row's place, so sums run in row order on every engine. */
  private void release() throws IOException, InterruptedException {
    record.clear();
    for (Map.Entry<SortKey, Spans> entry : held.entrySet()) {
      Spans spans = entry.getValue();
      if (!spans.isEmpty()) {
        record.setText(SPANS, spans.packed());
        out.write(entry.getKey().add(spans.place()), record);
      }
    }
    held.clear();
    heldBytes = 0;
  }
}
