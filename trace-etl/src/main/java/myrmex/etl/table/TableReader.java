package myrmex.etl.table;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.TimeRange;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Streams some columns of one Parquet file, in row order. The other columns are never read. */
public final class TableReader implements Closeable {
  private final RowSpan span;
  private final TimeRange range;
  private final ParquetFileReader parquet;
  private final MessageType schema;
  private final ColumnDescriptor[] columns;

  /** Where in the row each of {@link #columns} goes. A last one without a place is the time. */
  private final int[] places;

  private final ColumnReader[] readers;

  /** Null if every row is wanted. */
  private final @Nullable TimeColumn time;

  private final int timePlace;
  private final Row ownTime = new Row(1);
  private final long rows;
  private int nextGroup;
  private long nextGroupStart;
  private long rowsPassed;
  private long leftInGroup;

  /** Opens a file to read these columns. Those that it lacks are left as they are in the row. */
  public TableReader(Configuration conf, Path path, List<String> names) throws IOException {
    this(conf, RowSpan.of(path), names, TimeRange.ALL);
  }

  /** The same for the rows of a span whose time lies in a range. */
  public TableReader(Configuration conf, RowSpan span, List<String> names, TimeRange range)
      throws IOException {
    this.span = span;
    this.range = range;
    this.parquet = TableFile.open(conf, span.path());
    MessageType stored = parquet.getFileMetaData().getSchema();
    this.time =
        range.equals(TimeRange.ALL)
            ? null
            : TimeColumn.among(stored.getFields().stream().map(Type::getName).toList())
                .orElse(null);
    this.timePlace = time == null ? -1 : names.indexOf(time.name());
    this.places =
        IntStream.range(0, names.size()).filter(i -> stored.containsField(names.get(i))).toArray();
    List<Type> fields = new ArrayList<>();
    Arrays.stream(places).forEach(i -> fields.add(stored.getType(names.get(i))));
    if (time != null && timePlace < 0) {
      fields.add(stored.getType(time.name()));
    }
    this.schema = new MessageType(stored.getName(), fields);
    this.columns = schema.getColumns().toArray(ColumnDescriptor[]::new);
    this.readers = new ColumnReader[columns.length];
    this.rows = Math.min(span.rows(), parquet.getRecordCount() - span.firstRow());
    parquet.setRequestedSchema(schema);
  }

  /** Fills {@code row} with the next row, or returns false at the end. */
  public boolean next(Row row) {
    try {
      while (leftInGroup > 0 || openNextGroup()) {
        for (int i = 0; i < places.length; i++) {
          readValue(i, row, places[i]);
        }
        leftInGroup--;
        rowsPassed++;
        if (time == null || isInRange(time, row)) {
          return true;
        }
      }
      return false;
    } catch (IOException | RuntimeException e) {
      throw TableFile.damaged(span.path(), e);
    }
  }

  private boolean isInRange(TimeColumn column, Row row) {
    if (timePlace < 0) {
      readValue(places.length, ownTime, 0);
    }
    Row timed = timePlace < 0 ? ownTime : row;
    int place = Math.max(0, timePlace);
    return !timed.isNull(place) && range.contains(column.microsOf(timed, place));
  }

  /** The rows of the span up to the current one, also those outside the range. */
  public long rowsRead() {
    return rowsPassed;
  }

  public float progress() {
    return rows == 0 ? 1 : (float) rowsPassed / rows;
  }

  private boolean openNextGroup() throws IOException {
    while (nextGroupStart - span.firstRow() < rows) {
      BlockMetaData group = parquet.getRowGroups().get(nextGroup++);
      rowsPassed = Math.max(0, nextGroupStart - span.firstRow());
      boolean inSpan = nextGroupStart >= span.firstRow() && group.getRowCount() > 0;
      nextGroupStart += group.getRowCount();
      if (inSpan && (time == null || time.rangeOf(group).overlaps(range))) {
        // Parquet demands a converter, but never calls it when values are taken column by column.
        GroupConverter unused = new GroupRecordConverter(schema).getRootConverter();
        String writer = parquet.getFileMetaData().getCreatedBy();
        var store =
            new ColumnReadStoreImpl(parquet.readRowGroup(nextGroup - 1), unused, schema, writer);
        Arrays.setAll(readers, i -> store.getColumnReader(columns[i]));
        leftInGroup = group.getRowCount();
        return true;
      }
    }
    return false;
  }

  private void readValue(int column, Row row, int place) {
    ColumnReader reader = readers[column];
    if (reader.getCurrentDefinitionLevel() < columns[column].getMaxDefinitionLevel()) {
      row.setNull(place);
    } else {
      switch (columns[column].getPrimitiveType().getPrimitiveTypeName()) {
        case INT32 -> row.setLong(place, reader.getInteger());
        case INT64 -> row.setLong(place, reader.getLong());
        case DOUBLE -> row.setDouble(place, reader.getDouble());
        case BOOLEAN -> row.setBoolean(place, reader.getBoolean());
        default -> row.setText(place, reader.getBinary().copy());
      }
    }
    reader.consume();
  }

  @Override
  public void close() throws IOException {
    parquet.close();
  }
}
