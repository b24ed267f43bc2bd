package myrmex.etl.mapreduce;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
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
import org.jspecify.annotations.Nullable;

/**
 * Gives each reducer one Parquet file for each table and footer that it names, below its attempt's
 * work path.
 */
public final class TableOutput extends FileOutputFormat<Table, Row> {
  /** Written to a table, this adds no row, but makes sure that the table has a file. */
  public static final Row NO_ROW = new Row(0);

  @Override
  public RecordWriter<Table, Row> getRecordWriter(TaskAttemptContext task) throws IOException {
    Path work = Objects.requireNonNull(getDefaultWorkFile(task, "").getParent());
    int reducer = task.getTaskAttemptID().getTaskID().getId();
    Map<List<Object>, TableWriter> writers = new HashMap<>();
    Map<String, Integer> filesOfTable = new HashMap<>();
    return new RecordWriter<>() {
      private @Nullable Table lastTable;
      private @Nullable TableWriter writer;

      @Override
      @SuppressWarnings("ReferenceEquality") // Most rows follow one of the very same table.
      public void write(Table table, Row row) throws IOException {
        if (table != lastTable) {
          lastTable = table;
          writer = writers.get(List.of(table.name(), table.footer()));
        }
        if (writer == null) {
          int earlier = filesOfTable.merge(table.name(), 1, Integer::sum) - 1;
          String name = Dataset.fileName(earlier * task.getNumReduceTasks() + reducer);
          writer =
              new TableWriter(
                  task.getConfiguration(), new Path(new Path(work, table.name()), name), table);
          writer.addToFooter(table.footer());
          writers.put(List.of(table.name(), table.footer()), writer);
        }
        if (row != NO_ROW) {
          writer.write(row);
        }
      }

      @Override
      public void close(TaskAttemptContext unused) throws IOException {
        for (TableWriter file : writers.values()) {
          file.close();
        }
      }
    };
  }
}
