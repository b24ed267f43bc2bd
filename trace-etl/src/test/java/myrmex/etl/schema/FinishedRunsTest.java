package myrmex.etl.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import myrmex.core.BadInputException;
import myrmex.etl.schema.TaskRuns.Ending;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.table.TableFile;
import myrmex.etl.table.TableWriter;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FinishedRunsTest {
  private final Configuration conf = new Configuration();
  @TempDir java.nio.file.Path folder;

  private Path root() {
    return new Path(folder.toUri());
  }

  private java.nio.file.Path writeRuns(Map<String, String> footer) throws IOException {
    Path file = new Path(root(), "task_runs/part-00000.parquet");
    try (TableWriter writer = new TableWriter(conf, file, TaskRuns.TABLE)) {
      writer.write(run(0, Ending.FINISH, null));
      writer.write(run(1, Ending.KILL, 5L));
      writer.write(run(2, Ending.FINISH, 6L));
      writer.addToFooter(footer);
    }
    // Leave the detection of damage to Parquet, as on a copy of the table.
    Files.delete(folder.resolve("task_runs/.part-00000.parquet.crc"));
    return folder.resolve("task_runs/part-00000.parquet");
  }

  private static Row run(int number, Ending ending, Long duration) {
    Table table = TaskRuns.TABLE;
    Row row = new Row(table);
    row.setLong(table.indexOf("job_id"), 9_000_000_001L);
    row.setLong(table.indexOf("task_index"), 3);
    row.setLong(table.indexOf("run"), number);
    row.setText(table.indexOf("outcome"), ending.text());
    row.setBoolean(table.indexOf("start_cut"), duration == null);
    row.setBoolean(table.indexOf("end_cut"), false);
    row.setDouble(table.indexOf("memory_request"), 0.25);
    if (duration != null) {
      row.setLong(table.indexOf("start_us"), 40);
      row.setLong(table.indexOf("duration_us"), duration);
    }
    return row;
  }

  private List<FinishedRuns.Run> read() throws IOException {
    List<FinishedRuns.Run> runs = new ArrayList<>();
    FinishedRuns.read(new Dataset(conf, root()), runs::add);
    return runs;
  }

  @Test
  void givesTheWholeFinishedRunsWithEmptyRequestsAsZero() throws IOException {
    assertThat(read()).isEmpty();
    writeRuns(Map.of());

    assertThat(read()).containsExactly(new FinishedRuns.Run(9_000_000_001L, 3, 2, 40, 6, 0, 0.25));
  }

  @Test
  void refusesANewerVersion() throws IOException {
    java.nio.file.Path file = writeRuns(Map.of(TableWriter.VERSION_KEY, "99"));
    assertRefused(file + " has format version 99");
  }

  @Test
  void refusesAFileWithoutAVersion() throws IOException {
    java.nio.file.Path file = writeRuns(Map.of(TableWriter.VERSION_KEY, ""));
    assertRefused(file + " was not written by Myrmex");
  }

  @Test
  void refusesACutOffFile() throws IOException {
    java.nio.file.Path file = writeRuns(Map.of());
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 200));
    assertRefused(file + " is damaged");
  }

  @Test
  void refusesAFileWithAChangedValue() throws IOException {
    java.nio.file.Path file = writeRuns(Map.of());
    byte[] bytes = Files.readAllBytes(file);
    try (ParquetFileReader parquet = TableFile.open(conf, new Path(file.toUri()))) {
      var jobIds = parquet.getRowGroups().get(0).getColumns().get(0);
      bytes[(int) jobIds.getFirstDataPageOffset() - 3] ^= 1;
    }
    Files.write(file, bytes);
    assertRefused(file + " is damaged");
  }

  private void assertRefused(String message) {
    assertThatThrownBy(this::read)
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(message);
  }
}
