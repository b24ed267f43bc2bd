package myrmex.benchmarks.pipeline;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import myrmex.colony.Algorithm;
import myrmex.colony.Problem;
import myrmex.colony.Scheduler;
import myrmex.colony.Solution;
import myrmex.colony.Task;
import myrmex.core.Fleet;

/**
 * The main job as an engineer would script it without Myrmex's jobs: DuckDB writes the Parquet
 * tables and finds the finished runs, and Min-min places them.
 */
public final class SqlPipeline {
  private static final List<String> TABLES =
      List.of("task_events", "job_events", "machine_events", "task_usage");

  /** Columns are numbered as in the trace: time, job, index, event type, CPU and memory. */
  static final String FINISHED_RUNS =
      """
      SELECT column02 || '-' || column03 AS id, (next_time - column00) / 1e6 AS duration_s,
        coalesce(column09, 0) AS cpu, coalesce(column10, 0) AS memory
      FROM (
        SELECT *, lead(column00) OVER task AS next_time, lead(column05) OVER task AS next_type
        FROM task_events WHERE column05 BETWEEN 1 AND 6
        WINDOW task AS (PARTITION BY column02, column03 ORDER BY column00, rowid))
      WHERE column05 = 1 AND next_type = 4 AND column00 > 0 AND next_time < 9223372036854775807
      """;

  private SqlPipeline() {}

  /** The arguments are the trace's folder, the fleet, and the output folder. */
  public static void main(String[] args) throws IOException, SQLException, InterruptedException {
    Path out = Path.of(args[2]);
    List<Task> tasks = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      for (String table : TABLES) {
        load(sql, Path.of(args[0]), table);
        sql.execute(
            "COPY %s TO %s (COMPRESSION zstd)"
                .formatted(table, literal(out.resolve(table + ".parquet"))));
      }
      try (ResultSet runs = sql.executeQuery(FINISHED_RUNS)) {
        while (runs.next()) {
          tasks.add(
              Task.of(runs.getString(1), runs.getDouble(2), runs.getDouble(3), runs.getDouble(4)));
        }
      }
    }
    try (InputStream fleet = Files.newInputStream(Path.of(args[1]))) {
      Problem problem = Problem.ofFleet(Fleet.read(fleet, args[1]), tasks);
      Solution solution = new Scheduler().algorithm(Algorithm.MIN_MIN).solve(problem);
      new ObjectMapper()
          .writeValue(
              out.resolve("summary.json").toFile(),
              Map.of(
                  "tasks", tasks.size(), "makespan", solution.makespan(), "gap", solution.gap()));
    }
  }

  public static void load(Statement sql, Path trace, String table) throws SQLException {
    sql.execute(
        "CREATE TABLE %s AS FROM read_csv(%s, header = false)"
            .formatted(table, literal(trace.resolve(table).resolve("*.csv.gz"))));
  }

  public static String literal(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }
}
