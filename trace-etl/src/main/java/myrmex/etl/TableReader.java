package myrmex.etl;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.MessageType;

/** Streams some columns of one Parquet file, in row order. The other columns are never read. */
final class TableReader implements Closeable {
  private final Path path;
  private final ParquetFileReader parquet;
  private final MessageType schema;
  private final Column[] columns;
  private final ColumnReader[] readers;
  private final long rows;
  private long rowsRead;
  private long leftInGroup;

  /** Opens a file to read the columns of {@code selection}. */
  TableReader(Configuration conf, Path path, Table selection) throws IOException {
    this.path = path;
    this.schema = selection.parquetSchema();
    this.columns = selection.columns().toArray(Column[]::new);
    this.readers = new ColumnReader[columns.length];
    this.parquet = TableFile.open(conf, path);
    this.rows = parquet.getRecordCount();
    parquet.setRequestedSchema(schema);
  }

  /** Fills {@code row} with the next row, or returns false at the end of the file. */
  boolean next(Row row) {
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

  long rowsRead() {
    return rowsRead;
  }

  float progress() {
    return rows == 0 ? 1 : (float) rowsRead / rows;
  }

  private void openNextGroup() throws IOException {
    var pages = parquet.readNextRowGroup();
    // Parquet demands a converter, but never calls it when values are taken column by column.
    GroupConverter unused = new GroupRecordConverter(schema).getRootConverter();
    var store =
        new ColumnReadStoreImpl(pages, unused, schema, parquet.getFileMetaData().getCreatedBy());
    Arrays.setAll(readers, i -> store.getColumnReader(schema.getColumns().get(i)));
    leftInGroup = pages.getRowCount();
  }

  private void readValue(int column, Row row) {
    ColumnReader reader = readers[column];
    if (!columns[column].required() && reader.getCurrentDefinitionLevel() == 0) {
      row.setNull(column);
    } else {
      switch (columns[column].kind()) {
        case INT -> row.setLong(column, reader.getInteger());
        case LONG -> row.setLong(column, reader.getLong());
        case DOUBLE -> row.setDouble(column, reader.getDouble());
        case BOOLEAN -> row.setBoolean(column, reader.getBoolean());
        case TEXT -> row.setText(column, reader.getBinary());
      }
    }
    reader.consume();
  }

  @Override
  public void close() throws IOException {
    parquet.close();
  }
}
