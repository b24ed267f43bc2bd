package myrmex.yarn;

import static myrmex.yarn.Command.words;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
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
import java.util.stream.Stream;

/** A trace and the main job's result on it, both from {@code bin/myrmex}'s embedded runner. */
record Reference(Path trace, Path result) {
  static final List<String> GENERATE = words("generate --format google-2011 --rows 5000 --seed 7");
  static final List<String> RUN =
      words(
          "run --format google-2011 --seed 3 --steps 20000 --ants 4 --islands 2 --rounds 2 --skip forecast");

  /** So few VMs that no round reaches the bound, which would end the search early. */
  static final Path FLEET = Build.RESOURCES.resolve("fleet.csv");

  static Reference makeIn(Path folder) throws ReflectiveOperationException {
    Path trace = folder.resolve("trace");
    Path result = folder.resolve("result");
    Embedded.myrmex(GENERATE, "--out", trace);
    Embedded.myrmex(RUN, "--input", trace, "--fleet", FLEET, "--out", result);
    return new Reference(trace, result);
  }

  /** Puts {@code trace}, its {@code tables} and {@code fleet.csv} in a folder of HDFS. */
  void upload(MiniCluster cluster, String folder) throws IOException {
    cluster.upload(trace, folder + "/trace");
    cluster.upload(result.resolve("ingest"), folder + "/tables");
    cluster.upload(FLEET, folder + "/fleet.csv");
  }

  void assertSameTrace(Path other) throws IOException {
    assertThat(shards(other)).isNotEmpty().isEqualTo(shards(trace));
    for (Path shard : shards(trace)) {
      assertThat(other.resolve(shard)).hasSameBinaryContentAs(trace.resolve(shard));
    }
    assertThat(summary(other).required("tables")).isEqualTo(summary(trace).required("tables"));
  }

  void assertSameResult(Path other) throws IOException, SQLException {
    assertThat(other.resolve("_SUCCESS")).exists();
    assertSameTables(result.resolve("ingest"), other.resolve("ingest"));
    for (String file :
        List.of(
            "schedule/assignment.csv",
            "schedule/machines.csv",
            "cluster/clusters.json",
            "cluster/labels.csv")) {
      assertThat(other.resolve(file)).isNotEmptyFile().hasSameBinaryContentAs(result.resolve(file));
    }
    for (String key : List.of("schedule/makespan", "schedule/search_steps")) {
      assertThat(summary(other).requiredAt("/stages/" + key))
          .as(key)
          .isEqualTo(summary(result).requiredAt("/stages/" + key));
    }
  }

  static void assertSameForecast(Path expected, Path other) throws IOException, SQLException {
    assertThat(other.resolve("models/forecaster.json"))
        .hasSameBinaryContentAs(expected.resolve("models/forecaster.json"));
    assertThat(summary(other).required("mae")).isEqualTo(summary(expected).required("mae"));
    assertThat(rows(other.resolve("outlook")))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(rows(expected.resolve("outlook")));
  }

  /** The rows of every table, and what the two summaries count. */
  static void assertSameTables(Path expected, Path other) throws IOException, SQLException {
    for (String key : List.of("tables", "counts", "lines", "rejected")) {
      assertThat(summary(other).required(key)).as(key).isEqualTo(summary(expected).required(key));
    }
    for (Map.Entry<String, JsonNode> entry : summary(expected).required("tables").properties()) {
      String table = entry.getKey();
      // All jobs of a generated log end.
      assertThat(entry.getValue().asInt() > 0).as(table).isEqualTo(!table.equals("running_jobs"));
      assertThat(rows(other.resolve(table)))
          .as(table)
          .hasSize(entry.getValue().asInt())
          .isEqualTo(rows(expected.resolve(table)));
    }
  }

  private static JsonNode summary(Path folder) throws IOException {
    return new ObjectMapper().readTree(folder.resolve("summary.json").toFile());
  }

  private static List<Path> shards(Path trace) throws IOException {
    try (Stream<Path> files = Files.walk(trace)) {
      return files
          .filter(f -> f.toString().endsWith(".gz"))
          .map(trace::relativize)
          .sorted()
          .toList();
    }
  }

  /** Each row with its column names, in the order of the files, as DuckDB reads it. */
  private static List<String> rows(Path folder) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement();
        ResultSet found =
            statement.executeQuery("select t::varchar from '" + folder + "/*.parquet' t")) {
      while (found.next()) {
        rows.add(found.getString(1));
      }
    }
    return rows;
  }
}
