package myrmex.benchmarks.pipeline;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Writes the main job's batch as gzipped CSV, so that the GPU kit can read it without Hadoop. */
final class BatchExport {
  private BatchExport() {}

  /** The arguments are the Google trace's folder and the file to write. */
  public static void main(String[] args) throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      SqlPipeline.load(sql, Path.of(args[0]), "task_events");
      // The order is that in which myrmex run numbers the tasks.
      sql.execute(
          "COPY (%s ORDER BY column02, column03, column00) TO %s (HEADER, COMPRESSION gzip)"
              .formatted(SqlPipeline.FINISHED_RUNS, SqlPipeline.literal(Path.of(args[1]))));
    }
  }
}
