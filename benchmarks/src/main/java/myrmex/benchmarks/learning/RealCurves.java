package myrmex.benchmarks.learning;

import java.io.BufferedOutputStream;
import java.io.IOException;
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
import java.util.Map;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.pipeline.SqlPipeline;
import myrmex.core.CsvOutput;
import myrmex.core.Curve;

/** Google's one-day job curves, read without Myrmex. */
public final class RealCurves {
  static final String FILE = "curves/google-2011-jobs.csv.gz";
  static final long STEP_SECONDS = 300;

  private RealCurves() {}

  /** With the metrics cpu_pct and memory_pct, in order of name. */
  public static List<Curve> read(Bench bench) throws IOException {
    String query =
        """
        SELECT series, any_value("group")::VARCHAR, list(time ORDER BY time), list(cpu_pct ORDER BY time), list(memory_pct ORDER BY time)
        FROM %s GROUP BY series ORDER BY series""";
    List<Curve> curves = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement();
        ResultSet rows =
            sql.executeQuery(query.replace("%s", SqlPipeline.literal(bench.data(FILE))))) {
      while (rows.next()) {
        curves.add(
            new Curve(
                rows.getString(1),
                "given",
                Map.of("group", rows.getString(2)),
                STEP_SECONDS,
                Arrays.stream(numbers(rows, 3)).mapToLong(Math::round).toArray(),
                new double[][] {numbers(rows, 4), numbers(rows, 5)}));
      }
    } catch (SQLException e) {
      throw new IOException(e);
    }
    return curves;
  }

  private static double[] numbers(ResultSet rows, int column) throws SQLException {
    return Arrays.stream((Object[]) rows.getArray(column).getArray())
        .mapToDouble(value -> ((Number) value).doubleValue())
        .toArray();
  }

  /** Writes a series CSV with so many copies of each curve, each a little larger than the last. */
  static Path writeCopies(Bench bench, int copies) throws IOException {
    Path file = bench.scratch("copies.csv");
    try (CsvOutput csv =
        new CsvOutput(
            new BufferedOutputStream(Files.newOutputStream(file)),
            "series",
            "time",
            "cpu_pct",
            "memory_pct")) {
      for (Curve curve : read(bench)) {
        for (int copy = 0; copy < copies; copy++) {
          for (int point = 0; point < curve.size(); point++) {
            csv.row(
                curve.name() + "-" + copy,
                curve.times()[point],
                curve.value(point) * (1 + copy / 64.0),
                curve.values()[1][point]);
          }
        }
      }
    }
    return file;
  }
}
