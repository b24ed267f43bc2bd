package myrmex.etl.mapreduce;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.table.TableWriter;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Gives each reducer one Parquet file for each table that it names, below its attempt's work path.
 */
public final class TableOutput extends FileOutputFormat<Table, Row> {
  /** Written to a table, this adds no row, but makes sure that the table has a file. */
  public static final Row NO_ROW = new Row(0);

  @Override
  public RecordWriter<Table, Row> getRecordWriter(TaskAttemptContext task) throws IOException {
    Path work = Objects.requireNonNull(getDefaultWorkFile(task, "").getParent());
    String name = Dataset.fileName(task.getTaskAttemptID().getTaskID().getId());
    Map<String, TableWriter> writers = new HashMap<>();
    return new RecordWriter<>() {
      @Override
      public void write(Table table, Row row) throws IOException {
        TableWriter writer = writers.get(table.name());
        if (writer == null) {
          Path file = new Path(new Path(work, table.name()), name);
          writer = new TableWriter(task.getConfiguration(), file, table);
          writer.addToFooter(table.footer());
          writers.put(table.name(), writer);
        }
        if (row != NO_ROW) {
          writer.write(row);
        }
      }

      @Override
      public void close(TaskAttemptContext unused) throws IOException {
        for (TableWriter writer : writers.values()) {
          writer.close();
        }
      }
    };
  }
}
