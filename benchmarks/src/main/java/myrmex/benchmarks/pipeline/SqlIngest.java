package myrmex.benchmarks.pipeline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * DuckDB turns a folder of gzipped usage into zstd Parquet, with the types given and on all cores.
 */
final class SqlIngest {
  private static final int COLUMNS = 20;

  private SqlIngest() {}

  /** The arguments are the folder of shards and the output folder. */
  public static void main(String[] args) throws IOException, SQLException {
    String columns =
        IntStream.range(0, COLUMNS)
            .mapToObj(i -> "c" + i + ": '" + typeOf(i) + "'")
            .collect(Collectors.joining(", "));
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      sql.execute("SET preserve_insertion_order = false");
      long rows =
          sql.executeLargeUpdate(
              "COPY (FROM read_csv(%s, header = false, auto_detect = false, columns = {%s})) TO %s (COMPRESSION zstd)"
                  .formatted(
                      SqlPipeline.literal(Path.of(args[0], "*.csv.gz")),
                      columns,
                      SqlPipeline.literal(Path.of(args[1], "task_usage.parquet"))));
      Files.writeString(
          Path.of(args[1], "summary.json"), "{\"tables\": {\"task_usage\": " + rows + "}}");
    }
  }

  private static String typeOf(int column) {
    return switch (column) {
      case 0, 1, 2, 4 -> "BIGINT";
      case 3 -> "INTEGER";
      case 18 -> "BOOLEAN";
      default -> "DOUBLE";
    };
  }
}
