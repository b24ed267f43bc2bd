package myrmex.etl.table;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import myrmex.core.TimeRange;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;

/**
 * The column that says when a row of a table happened: the first of {@code time_us}, {@code
 * start_us}, {@code time} and {@code start_s} that the table has.
 */
record TimeColumn(String name) {
  private static final List<String> NAMES = List.of("time_us", "start_us", "time", "start_s");

  static Optional<TimeColumn> among(List<String> columns) {
    return NAMES.stream().filter(columns::contains).findFirst().map(TimeColumn::new);
  }

  long microsOf(Row row, int column) {
    return name.equals("start_s") ? micros(row.getDouble(column)) : micros(row.getLong(column));
  }

  private long micros(long value) {
    return name.endsWith("_us") ? value : TimeUnit.SECONDS.toMicros(value);
  }

  private static long micros(double seconds) {
    return Math.round(seconds * 1e6);
  }

  /** From the statistics of a row group; all times if it has none. */
  TimeRange rangeOf(BlockMetaData group) {
    for (ColumnChunkMetaData chunk : group.getColumns()) {
      Statistics<?> values = chunk.getStatistics();
      if (chunk.getPath().toDotString().equals(name) && values.hasNonNullValue()) {
        return new TimeRange(microsOf(values.genericGetMin()), microsOf(values.genericGetMax()));
      }
    }
    return TimeRange.ALL;
  }

  private long microsOf(Object bound) {
    return bound instanceof Double seconds ? micros(seconds) : micros(((Number) bound).longValue());
  }
}
