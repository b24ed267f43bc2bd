package myrmex.jobs.curves;

import java.io.Closeable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.RecordTable;

/** One task's files of some tables. Each file is made for its first row. */
public final class TableOutput implements Closeable {
  private final Dataset tables;
  private final int part;
  private final Map<RecordTable<?>, Closeable> writers = new LinkedHashMap<>();

  TableOutput(Dataset tables, int part) {
    this.tables = tables;
    this.part = part;
  }

  @SuppressWarnings("unchecked") // Each writer is that of its key.
  public <R extends Record> void write(RecordTable<R> table, R row) throws IOException {
    RecordTable<R>.Writer writer = (RecordTable<R>.Writer) writers.get(table);
    if (writer == null) {
      writer = table.create(tables, part);
      writers.put(table, writer);
    }
    writer.write(row);
  }

  @Override
  public void close() throws IOException {
    for (Closeable writer : writers.values()) {
      writer.close();
    }
  }
}
