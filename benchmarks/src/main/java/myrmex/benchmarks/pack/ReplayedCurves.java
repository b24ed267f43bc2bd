package myrmex.benchmarks.pack;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.benchmarks.pipeline.SqlPipeline;

/**
 * A stretch of a CSV of curves on identical hosts, worked out in DuckDB without Myrmex.
 *
 * @param until the first time after it
 */
record ReplayedCurves(
    Path file, List<String> metrics, List<Integer> capacity, long since, long until) {
  /** A placement's hosts, and its share of overloaded host-steps. */
  record Score(int hosts, double overload) {}

  /** Writes as CSV what a query gives, in which %s stands for the source. */
  static Path export(String query, Path source, Path csv) throws IOException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      sql.execute(
          "COPY (%s) TO %s"
              .formatted(query.formatted(SqlPipeline.literal(source)), SqlPipeline.literal(csv)));
      return csv;
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  private String rows() {
    return "(SELECT series::VARCHAR AS name, * FROM %s WHERE time >= %d AND time < %d)"
        .formatted(SqlPipeline.literal(file), since, until);
  }

  private String joined(String format, String separator) {
    return IntStream.range(0, metrics.size())
        .mapToObj(metric -> format.formatted(metrics.get(metric), capacity.get(metric)))
        .collect(Collectors.joining(separator));
  }

  /** A series without a host is left out, and a gap is no load. */
  Score replay(Path placement) throws IOException {
    String query =
        """
        WITH placement AS (FROM read_csv(%s, all_varchar = true)),
        loads AS (SELECT time, %s AS overloaded FROM %s JOIN placement ON name = placement.series GROUP BY host, time)
        SELECT (SELECT count(DISTINCT host) FROM placement), count_if(overloaded), count(DISTINCT time) FROM loads"""
            .formatted(
                SqlPipeline.literal(placement),
                joined("sum(%s) > %d * (1 + 1e-9)", " OR "),
                rows());
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement();
        ResultSet row = sql.executeQuery(query)) {
      row.next();
      return new Score(row.getInt(1), row.getDouble(2) / row.getInt(1) / row.getInt(3));
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  /** First-fit decreasing by each series' peaks, as the rows of a placement's CSV. */
  List<String> firstFitByPeaks() throws IOException {
    String query =
        "SELECT name, %1$s FROM %2$s GROUP BY name ORDER BY greatest(%1$s) DESC, name"
            .formatted(joined("coalesce(max(%s), 0) / %d", ", "), rows());
    List<String> lines = new ArrayList<>(List.of("series,host"));
    List<double[]> loads = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement();
        ResultSet row = sql.executeQuery(query)) {
      while (row.next()) {
        double[] peaks = new double[metrics.size()];
        for (int metric = 0; metric < peaks.length; metric++) {
          peaks[metric] = row.getDouble(2 + metric);
        }
        lines.add(row.getString(1) + "," + place(peaks, loads));
      }
    } catch (SQLException e) {
      throw new IOException(e);
    }
    return lines;
  }

  private static int place(double[] peaks, List<double[]> loads) {
    for (int host = 0; host < loads.size(); host++) {
      double[] load = loads.get(host);
      if (IntStream.range(0, peaks.length).allMatch(metric -> load[metric] + peaks[metric] <= 1)) {
        IntStream.range(0, peaks.length).forEach(metric -> load[metric] += peaks[metric]);
        return host;
      }
    }
    loads.add(peaks);
    return loads.size() - 1;
  }
}
