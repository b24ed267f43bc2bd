package myrmex.etl;

import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import myrmex.core.FormatVersion;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;

/** Writes one Parquet file of a table. */
final class TableWriter implements Closeable {
  static final String VERSION_KEY = "myrmex.format_version";

  /** A row group is held in memory until it is full, and embedded tasks share one heap. */
  private static final long ROW_GROUP_BYTES = 32L << 20;

  private final Map<String, String> footer = new TreeMap<>();
  private final ParquetWriter<Row> parquet;

  TableWriter(Configuration conf, Path file, Table table) throws IOException {
    footer.put(VERSION_KEY, Integer.toString(FormatVersion.TABLES.current()));
    parquet =
        new Builder(HadoopOutputFile.fromPath(file, conf), new RowSupport(table, footer))
            .withConf(conf)
            .withCompressionCodec(CompressionCodecName.ZSTD)
            .withRowGroupSize(ROW_GROUP_BYTES)
            .build();
  }

  void write(Row row) throws IOException {
    parquet.write(row);
  }

  void addToFooter(Map<String, String> entries) {
    footer.putAll(entries);
  }

  @Override
  public void close() throws IOException {
    parquet.close();
  }

  private static final class Builder extends ParquetWriter.Builder<Row, Builder> {
    private final RowSupport support;

    Builder(HadoopOutputFile file, RowSupport support) {
      super(file);
      this.support = support;
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    protected WriteSupport<Row> getWriteSupport(Configuration conf) {
      return support;
    }
  }

  private static final class RowSupport extends WriteSupport<Row> {
    private final MessageType schema;
    private final Column[] columns;
    private final Map<String, String> footer;

    @SuppressWarnings("NullAway.Init") // Parquet calls prepareForWrite first.
    private RecordConsumer out;

    RowSupport(Table table, Map<String, String> footer) {
      this.schema = table.parquetSchema();
      this.columns = table.columns().toArray(Column[]::new);
      this.footer = footer;
    }

    @Override
    public WriteContext init(Configuration conf) {
      return new WriteContext(schema, Map.of());
    }

    @Override
    public void prepareForWrite(RecordConsumer consumer) {
      out = consumer;
    }

    @Override
    public void write(Row row) {
      out.startMessage();
      for (int i = 0; i < columns.length; i++) {
        if (!row.isNull(i)) {
          out.startField(columns[i].name(), i);
          switch (columns[i].kind()) {
            case INT -> out.addInteger(row.getInt(i));
            case LONG -> out.addLong(row.getLong(i));
            case DOUBLE -> out.addDouble(row.getDouble(i));
            case BOOLEAN -> out.addBoolean(row.getBoolean(i));
            case TEXT -> out.addBinary(row.getText(i));
          }
          out.endField(columns[i].name(), i);
        }
      }
      out.endMessage();
    }

    @Override
    public FinalizedWriteContext finalizeWrite() {
      return new FinalizedWriteContext(footer);
    }
  }
}
