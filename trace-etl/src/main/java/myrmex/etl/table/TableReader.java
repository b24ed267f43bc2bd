package myrmex.etl.table;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.MessageType;

/** Streams some columns of one Parquet file, in row order. The other columns are never read. */
public final class TableReader implements Closeable {
  private final Path path;
  private final ParquetFileReader parquet;
  private final MessageType schema;
  private final ColumnDescriptor[] columns;

  /** Where in the row each of {@link #columns} goes. */
  private final int[] places;

  private final ColumnReader[] readers;
  private final long rows;
  private long rowsRead;
  private long leftInGroup;

  /** Opens a file to read these columns. Those that it lacks are left as they are in the row. */
  public TableReader(Configuration conf, Path path, List<String> names) throws IOException {
    this.path = path;
    this.parquet = TableFile.open(conf, path);
    MessageType stored = parquet.getFileMetaData().getSchema();
    this.places =
        IntStream.range(0, names.size()).filter(i -> stored.containsField(names.get(i))).toArray();
    this.schema =
        new MessageType(
            stored.getName(),
            Arrays.stream(places).mapToObj(i -> stored.getType(names.get(i))).toList());
    this.columns = schema.getColumns().toArray(ColumnDescriptor[]::new);
    this.readers = new ColumnReader[columns.length];
    this.rows = parquet.getRecordCount();
    parquet.setRequestedSchema(schema);
  }

  /** Fills {@code row} with the next row, or returns false at the end of the file. */
  public boolean next(Row row) {
    if (rowsRead == rows) {
      return false;
    }
    try {
      if (leftInGroup == 0) {
        openNextGroup();
      }
      for (int i = 0; i < columns.length; i++) {
        readValue(i, row);
      }
    } catch (IOException | RuntimeException e) {
      throw TableFile.damaged(path, e);
    }
    leftInGroup--;
    rowsRead++;
    return true;
  }

  public long rowsRead() {
    return rowsRead;
  }

  public float progress() {
    return rows == 0 ? 1 : (float) rowsRead / rows;
  }

  private void openNextGroup() throws IOException {
    var pages = parquet.readNextRowGroup();
    // Parquet demands a converter, but never calls it when values are taken column by column.
    GroupConverter unused = new GroupRecordConverter(schema).getRootConverter();
    var store =
        new ColumnReadStoreImpl(pages, unused, schema, parquet.getFileMetaData().getCreatedBy());
    Arrays.setAll(readers, i -> store.getColumnReader(columns[i]));
    leftInGroup = pages.getRowCount();
  }

  private void readValue(int column, Row row) {
    ColumnReader reader = readers[column];
    int place = places[column];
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
