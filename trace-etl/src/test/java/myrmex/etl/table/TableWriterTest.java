package myrmex.etl.table;

import static org.assertj.core.api.Assertions.assertThat;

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
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableWriterTest {
  private static final int ROWS = 300_001;
  private static final Table TABLE =
      new Table(
          "t",
          List.of(
              Column.required("serial", Column.Kind.LONG),
              Column.optional("few", Column.Kind.INT),
              Column.optional("thousands", Column.Kind.DOUBLE),
              Column.optional("flag", Column.Kind.BOOLEAN),
              Column.optional("name", Column.Kind.TEXT),
              Column.optional("never", Column.Kind.TEXT)));

  private static List<Object> rowAt(int i) {
    return Arrays.asList(
        i - 5L,
        i % 7 == 0 ? null : i % 3 - 1,
        (i % 5000) / 8.0 - 100,
        i % 11 == 0 ? null : i % 3 == 0,
        i % 13 == 0 ? null : "é" + i,
        null);
  }

  /** Several row groups, with plain pages and dictionaries of every width. */
  @Test
  void parquetAndDuckDbBothReadEveryValueBack(@TempDir java.nio.file.Path folder) throws Exception {
    Configuration conf = new Configuration();
    Path file = new Path(folder.resolve("t.parquet").toUri());
    Row row = new Row(TABLE);
    try (TableWriter writer = new TableWriter(conf, file, TABLE)) {
      for (int i = 0; i < ROWS; i++) {
        writer.write(Rows.fill(row, rowAt(i)));
      }
    }

    List<List<Object>> expected =
        IntStream.range(0, ROWS).mapToObj(TableWriterTest::rowAt).toList();
    assertThat(Rows.readAll(conf, file, TABLE).equals(expected)).isTrue();
    String from = "from '" + folder.resolve("t.parquet") + "'";
    assertThat(query(from).equals(expected)).isTrue();
    // These filters are answered from the row groups' statistics, where those rule rows out.
    assertThat(query(from + " where serial in (-5, 299995) and thousands <= -100"))
        .containsExactly(rowAt(0), rowAt(300_000));
    assertThat(query(from + " where name = 'é99999' and few = -1")).containsExactly(rowAt(99_999));
  }

  private static List<List<Object>> query(String sql) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int i = 1; i <= TABLE.columns().size(); i++) {
          row.add(result.getObject(i));
        }
        rows.add(row);
      }
    }
    return rows;
  }
}
