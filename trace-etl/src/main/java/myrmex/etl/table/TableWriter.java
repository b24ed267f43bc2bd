package myrmex.etl.table;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import myrmex.core.FormatVersion;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.parquet.schema.MessageType;

/**
 * Writes one Parquet file of a table. Each column of a row group is gathered in an array and stored
 * as one page, which is several times faster than Parquet's own writer, with its calls per value.
 */
public final class TableWriter implements Closeable {
  public static final String VERSION_KEY = "myrmex.format_version";

  // A row group is held in memory until it is full, and embedded tasks share one heap.
  private static final int MOST_ROWS = 1 << 17;
  private static final int MOST_VALUES = 1 << 22;
  private static final int MOST_TEXT_BYTES = 16 << 20;

  private static final int STATISTICS_BYTES = 64;

  private final Map<String, String> footer = new TreeMap<>();
  private final ParquetFileWriter parquet;
  private final ColumnChunk[] columns;
  private final PageEncoder encoder = new PageEncoder();
  private final int groupRows;
  private int rows;
  private long textBytes;

  public TableWriter(Configuration conf, Path file, Table table) throws IOException {
    footer.put(VERSION_KEY, Integer.toString(FormatVersion.TABLES.current()));
    MessageType schema = table.parquetSchema();
    columns = new ColumnChunk[table.columns().size()];
    groupRows = Math.min(MOST_ROWS, MOST_VALUES / columns.length);
    Arrays.setAll(
        columns,
        i -> new ColumnChunk(table.columns().get(i), schema.getColumns().get(i), groupRows));
    parquet =
        new ParquetFileWriter(
            HadoopOutputFile.fromPath(file, conf),
            schema,
            ParquetFileWriter.Mode.CREATE,
            MOST_TEXT_BYTES,
            /* maxPaddingSize= */ 0,
            STATISTICS_BYTES,
            STATISTICS_BYTES,
            /* pageWriteChecksumEnabled= */ true);
    parquet.start();
  }

  public void write(Row row) throws IOException {
    for (int i = 0; i < columns.length; i++) {
      if (!row.isNull(i)) {
        textBytes += columns[i].add(rows, row, i);
      }
    }
    if (++rows == groupRows || textBytes >= MOST_TEXT_BYTES) {
      endGroup();
    }
  }

  private void endGroup() throws IOException {
    parquet.startBlock(rows);
    for (ColumnChunk column : columns) {
      column.moveTo(parquet, rows, encoder);
    }
    parquet.endBlock();
    rows = 0;
    textBytes = 0;
  }

  public void addToFooter(Map<String, String> entries) {
    footer.putAll(entries);
  }

  @Override
  public void close() throws IOException {
    try (encoder;
        parquet) {
      if (rows > 0) {
        endGroup();
      }
      parquet.end(footer);
    }
  }
}
