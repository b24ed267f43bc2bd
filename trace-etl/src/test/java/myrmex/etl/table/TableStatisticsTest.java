package myrmex.etl.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.etl.Rows;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The statistics by which other readers skip row groups. */
class TableStatisticsTest {
  private static final Table TABLE =
      new Table("t", List.of(Column.optional("x", Column.Kind.DOUBLE)));

  @TempDir Path folder;

  @Test
  void everyKindOfColumnHasTheOrderThatAllReadersKnow() throws IOException {
    List<Column> columns =
        Arrays.stream(Column.Kind.values())
            .map(kind -> Column.optional(kind.name(), kind))
            .toList();
    Path file = folder.resolve("kinds.parquet");
    new TableWriter(new Configuration(), hadoopPath(file), new Table("kinds", columns)).close();

    assertThat(footerOf(file).getColumn_orders())
        .hasSameSizeAs(columns)
        .allMatch(ColumnOrder::isSetTYPE_ORDER);
  }

  @ParameterizedTest
  @CsvSource({
    "3 -1.5 2, -1.5, 3",
    "0 4, -0.0, 4",
    "-4 -0.0, -4, 0.0",
    "0 0 0 0 0 0 0 0, -0.0, 0.0",
    "-Infinity 1 Infinity, -Infinity, Infinity"
  })
  void boundsCoverBothZeros(String values, Double min, Double max) throws IOException {
    Statistics range = firstChunkOf(write(numbers(values))).getMeta_data().getStatistics();

    assertThat(List.of(number(range.getMin_value()), number(range.getMax_value())))
        .containsExactly(min, max);
  }

  @ParameterizedTest
  @ValueSource(strings = {"NaN 1 2", "1 2 NaN", "NaN", "1 1 1 1 1 1 1 NaN 1 1 1 1 1 1 1"})
  void aChunkWithNaNHasNoBoundsAndIsNeverSkipped(String values) throws Exception {
    Path file = write(numbers(values));

    ColumnChunk chunk = firstChunkOf(file);
    assertThat(chunk.getMeta_data().isSetStatistics()).isFalse();
    assertThat(chunk.isSetColumn_index_offset()).isFalse();
    // To DuckDB, NaN is the largest number.
    assertThat(select(file, "x > 100")).containsExactly(Double.NaN);
  }

  @Test
  void duckDbSkipsARowGroupThatTheBoundsRuleOut() throws Exception {
    Path file = write(IntStream.range(0, 140_000).mapToObj(i -> i / 4.0).toList());
    List<RowGroup> groups = footerOf(file).getRow_groups();
    assertThat(groups).hasSize(2);
    byte[] bytes = Files.readAllBytes(file);
    int firstPage = (int) groups.get(0).getColumns().get(0).getMeta_data().getData_page_offset();
    Arrays.fill(bytes, firstPage, firstPage + 100, (byte) -1); // A reader that looks here fails.
    Files.write(file, bytes);

    assertThat(select(file, "x > 34999.25")).containsExactly(34999.5, 34999.75);
  }

  @Test
  void aStoredFileInTheIeee754OrderStillOpens() throws Exception {
    Path file = Path.of(getClass().getResource("ieee-754-order.parquet").toURI());

    assertThat(footerOf(file).getColumn_orders()).noneMatch(ColumnOrder::isSetTYPE_ORDER);
    assertThat(Rows.readAll(new Configuration(), hadoopPath(file), TABLE))
        .containsExactly(List.of(1.5), List.of(-0.0), List.of(Double.NaN), List.of(-2.25));
  }

  private static List<Double> numbers(String words) {
    return Arrays.stream(words.split(" ")).map(Double::valueOf).toList();
  }

  private static double number(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getDouble();
  }

  private Path write(List<Double> values) throws IOException {
    Path file = folder.resolve("t.parquet");
    Row row = new Row(TABLE);
    try (TableWriter writer = new TableWriter(new Configuration(), hadoopPath(file), TABLE)) {
      for (double value : values) {
        row.setDouble(0, value);
        writer.write(row);
      }
    }
    return file;
  }

  private static org.apache.hadoop.fs.Path hadoopPath(Path file) {
    return new org.apache.hadoop.fs.Path(file.toUri());
  }

  private static ColumnChunk firstChunkOf(Path file) throws IOException {
    return footerOf(file).getRow_groups().get(0).getColumns().get(0);
  }

  /** As it is stored: Parquet's own reader would correct it. */
  private static FileMetaData footerOf(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int end = bytes.length - Integer.BYTES - "PAR1".length();
    int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
    return Util.readFileMetaData(new ByteArrayInputStream(bytes, end - length, length));
  }

  private static List<Double> select(Path file, String condition) throws SQLException {
    List<Double> found = new ArrayList<>();
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement();
        ResultSet result = statement.executeQuery("from '" + file + "' where " + condition)) {
      while (result.next()) {
        found.add(result.getDouble(1));
      }
    }
    return found;
  }
}
