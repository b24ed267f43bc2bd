package myrmex.benchmarks.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Bench.Run;
import myrmex.benchmarks.harness.Table;

/**
 * From the Google trace to a schedule, as whole processes: {@code myrmex run} beside {@link
 * SqlPipeline}.
 */
public final class MainJob {
  private static final String HEAP = "2g";
  private static final int SECONDS = 10;

  /** A guess at what the three pipelines need beside the search. */
  private static final int OVERHEAD_SECONDS = 60;

  private MainJob() {}

  public static Duration expected(Bench bench) {
    return bench.budget(SECONDS).plusSeconds(OVERHEAD_SECONDS).multipliedBy(bench.seeds());
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    Path trace = bench.data("google-2011");
    List<Run> colony = new ArrayList<>();
    List<Run> minMin = new ArrayList<>();
    List<Run> sql = new ArrayList<>();
    for (int seed = 1; seed <= bench.seeds(); seed++) {
      colony.add(
          bench.myrmex(
              HEAP,
              "run",
              "--format",
              "google-2011",
              "--input",
              trace,
              "--time",
              bench.timeOption(SECONDS),
              "--device",
              "cpu",
              "--seed",
              seed));
      minMin.add(
          bench.myrmex(
              HEAP, "run", "--format", "google-2011", "--input", trace, "--algorithm", "min-min"));
      sql.add(bench.peer(HEAP, SqlPipeline.class, trace, bench.home().resolve("conf/fleet.csv")));
    }
    Table table = new Table("Pipeline", "Whole process", "Tasks", "Gap to the bound");
    row(table, "`myrmex run`, which searches for 10 s", colony, "/stages/schedule");
    row(table, "`myrmex run --algorithm min-min`", minMin, "/stages/schedule");
    row(table, "DuckDB, then Min-min", sql, "");
    return table.toString();
  }

  private static void row(Table table, String name, List<Run> runs, String pointer) {
    List<JsonNode> schedules = runs.stream().map(run -> run.summary().at(pointer)).toList();
    table.row(
        name,
        Table.seconds(runs.stream().mapToDouble(Run::seconds).toArray()),
        Table.count(schedules.get(0).path("tasks").asInt()),
        Table.percent(
            schedules.stream().mapToDouble(summary -> summary.path("gap").asDouble()).toArray()));
  }
}
