package myrmex.benchmarks.pipeline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** DuckDB finds the hours and waits of each user and queue in a folder of {@code sacct} dumps. */
final class SqlUsage {
  private SqlUsage() {}

  /** The arguments are the folder of dumps and the output folder. */
  public static void main(String[] args) throws IOException, SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      sql.execute(
          """
          CREATE TABLE runs AS SELECT DISTINCT JobID, Start, "User", "Partition", State = 'TIMEOUT' AS timeout,
            Start::BIGINT - Submit::BIGINT AS wait_s,
            ("End"::BIGINT - Start::BIGINT) * NCPUS::BIGINT / 3600 AS core_hours
          FROM read_csv(%s, delim = '|', quote = '', header = true, all_varchar = true)
          WHERE NOT contains(JobID, '.') AND "End" != 'Unknown' AND NodeList != 'None assigned'
          """
              .formatted(SqlPipeline.literal(Path.of(args[0], "2*"))));
      sql.execute(
          """
          COPY (SELECT "User", "Partition", count(*), sum(core_hours), sum(core_hours) FILTER (timeout),
            avg(wait_s), quantile_disc(wait_s, [0.5, 0.9, 0.99])
            FROM runs GROUP BY GROUPING SETS ("User", "Partition")) TO %s
          """
              .formatted(SqlPipeline.literal(Path.of(args[1], "usage.csv"))));
      try (ResultSet total =
          sql.executeQuery("SELECT count(*), sum(core_hours), avg(wait_s) FROM runs")) {
        total.next();
        Files.writeString(
            Path.of(args[1], "summary.json"),
            "{\"jobs\": %d, \"core_hours\": %s, \"mean_wait_s\": %s}"
                .formatted(total.getLong(1), total.getDouble(2), total.getDouble(3)));
      }
    }
  }
}
