package myrmex.etl.mapreduce;

import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import myrmex.etl.table.Column;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import org.apache.hadoop.mapreduce.Reducer;

/**
 * A reducer that builds one table and keeps some counts. The counts are committed as a small table
 * of their own, which needs no history server, as a job's counters would.
 */
public abstract class TableReducer extends Reducer<SortKey, Row, Table, Row> {
  public static final Table COUNTS =
      new Table(
          "_counts",
          List.of(
              Column.required("name", Column.Kind.TEXT),
              Column.required("count", Column.Kind.LONG),
              Column.optional("period", Column.Kind.LONG)));

  private final Map<Count, Long> counts = new EnumMap<>(Count.class);

  private final Map<Long, Map<Count, Long>> countsOfPeriod = new TreeMap<>();

  /** The counts are those that are reported even if they stay at 0. */
  public TableReducer(Count... reported) {
    Arrays.stream(reported).forEach(count -> counts.put(count, 0L));
  }

  protected abstract Table table();

  protected final void count(Count count, long more) {
    counts.merge(count, more, Long::sum);
  }

  /** Counts what belongs to the rows of one period, and stays with them. */
  protected final void count(long period, Count count, long more) {
    countsOfPeriod
        .computeIfAbsent(period, unused -> new EnumMap<>(Count.class))
        .merge(count, more, Long::sum);
  }

  @Override
  protected final void cleanup(Context out) throws IOException, InterruptedException {
    out.write(table(), TableOutput.NO_ROW);
    Row row = new Row(COUNTS);
    write(counts, row, out);
    for (Map.Entry<Long, Map<Count, Long>> period : countsOfPeriod.entrySet()) {
      row.setLong(2, period.getKey());
      write(period.getValue(), row, out);
    }
  }

  private void write(Map<Count, Long> some, Row row, Context out)
      throws IOException, InterruptedException {
    for (Map.Entry<Count, Long> count : some.entrySet()) {
      row.setText(0, count.getKey().key());
      row.setLong(1, count.getValue());
      out.write(COUNTS, row);
    }
  }
}
